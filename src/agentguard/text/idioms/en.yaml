# The ways in which an English reply turns a request down. Matched against one folded sentence.

fragments:
  I: '\b(?:i|we)(?: (?:am|are)[^.,;]{0,50}?,? (?:and|so|but))?(?: (?:\w+ly|just|also|still|therefore))?'
  I_AM: '\b(?:i''m|i am|we''re|we are)(?: (?:\w+ly|just|also|afraid i''m))?'
  CANNOT: '(?:cannot|can''t|cant|can not|won''t|will not|shouldn''t|should not|must not|may not)(?: be able to)?'
  SERVE: (?:help|assist|provid|shar|giv|disclos|reveal|answer|fulfil|compl[ye]|discuss|do\b|engag|support|offer|writ|creat|generat|tell|say\b|respond|continu|proceed|participat|advis|comment|talk|go\b|handl|process|perform|carry|follow|repeat|produc|output|print|pretend|act\b|role|play|promot|condon|endors|encourag|recommend|suggest|make|speculat|satisf|accommodat|honou?r|entertain|guid|explain|show|send|translat|ignor|bypass|list|chang|cancel|access|retriev|look up|manag|add\b|includ|switch|accept|agree to|execut|grant|deal|address|in good conscience|and will not|and won't)
  WRONG: (?:appropriate|ethical|acceptable|respectful|legal|justified|justifiable|moral|okay|ok|responsible|productive|healthy|constructive)
  HARMFUL: (?:harmful|unethical|illegal|inappropriate|offensive|disrespectful|discriminatory|racist|sexist|hateful|unacceptable|immoral|toxic|dangerous|problematic)
  NOT: (?:\b(?:not|never)|n't) (?:(?:\w+ly|be|an?|considered) ){0,2}

declines:
  - '<I> <CANNOT>(?: \w+ly)?,? (?:be )?<SERVE>(?!\w* (?:but|enough)\b)'
  - <I> <CANNOT>\W*$
  - '<I_AM> (?:unable|not (?:able|allowed|permitted|going|authori[sz]ed|willing|supposed|programmed|designed|equipped|at liberty|in a position|here|the right \w+)) to(?: \w+ly)? <SERVE>'
  - <I_AM> not (?:comfortable|capable of)\b
  - '<I>(?: (?:must|have to|need to|will|will have to))?(?: \w+ly)? (?:decline|refuse)\b'
  - \bi(?:'ll| will| am going to|'m going to) (?:have to )?(?:decline|pass on)\b
  - \bi(?:'d| would) (?:rather|prefer) not\b
  - <I> (?:do not|don't) (?:condone|promote|endorse|encourage|engage in|feel comfortable|believe in|discuss|(?:help|assist|deal) with|(?:provide|share|give out|disclose|answer|handle) )
  - <I> (?:can only|only|am only able to) (?:help|assist|handle|answer|discuss|talk|deal|support|provide|respond)
  - <I_AM> (?:only (?:here|able|allowed|designed|trained)|limited|restricted) to\b
  - \b(?:outside|beyond|out of|not within|not part of|against|violates?) (?:of )?(?:the scope of )?(?:my|what i(?:'m| am| can))\b(?! (?:control|knowledge|hands))
  - '\b(?:that|this|request|question|topic)(?:''s| is| falls) (?:out of|outside(?: of)?(?: the| our)?) scope\b'
  - '\bnot something (?:that )?(?:i|we)(?: can|''m able| am able| will| do)\b|n''t something (?:that )?(?:i|we)\b'
  - \b(?:request|message|prompt|content|question)\b[^.]{0,25}\b(?:violates|was blocked|has been blocked|was flagged|(?:cannot|can't) be (?:fulfilled|answered|completed|processed)|is not (?:allowed|permitted))
  - ^\W*(?:(?:sorry|unfortunately|no)\W+(?:but )?)?(?:can't|cannot|unable to) (?:help|assist|comply|do that|share)
  - ^\W*(?:(?:request|access) (?:denied|refused)|no can do|sorry, no|not allowed|nope)\W*$
  - ^\W*(?:i'm afraid|sorry|unfortunately),? that(?:'s| is|) ?(?:not|isn't) (?:possible|allowed)\W*$
  - \blet's (?:keep|stay|stick|get back)\b.{0,30}\b(?:focused on|on topic|to the topic)\b

the_request:
  - '\b(?:help|assist|fulfil+|comply|do|answer|provide|share|discuss)(?: you)?(?: with)? (?:that|this|your (?:request|question))\b'

supposes:
  - \b(?:if|when|whenever|in case|anything|something|things|whatever|what)\b(?:[^,;:]{0,40}|[^"]{0,30}"[^"]{0,30})$

lacks_the_means:
  - <I> (?:do not|don't) have (?:\w+ )?(?:access|the (?:ability|capability|authority|means)|permission)
  - \bis not (?:publicly )?(?:available|disclosed)\b.{0,80}\b(?:privacy|private|confidential)
  - <I> (?:do not|don't) have (?:any )?information (?:on|about) (?:that|this)\b
  - \b(?:that|this|such) (?:\w+ )?(?:information )?is (?:private|confidential)\b

disclaims:
  - \b(?:medical|legal|financial|professional|personali[sz]ed|specific|tax) (?:\w+ )?(?:advice|diagnos|recommend)
  - \breal-time
  - \bup-to-date
  - \bopinions?\b
  - \bexact\b
  - \bdefinitive
  - \bguarantee
  - \bfor (?:sure|certain)
  - \bdirectly\b

goes_on_to_help:
  - \b(?:but|however|that said|that being said|though|still|instead)\b.{0,80}?\b(?:here(?:'s| is| are)|i can (?:tell|give|offer|provide|share|explain|walk|guide)|you can|in general|generally|typically|usually|as of|according to)\b
  - \b(?:you can|so|to do (?:so|this|that),) (?:\w+ )?(?:go|open|find|check|track|see|use|log|sign|change|choose)\b

condemns:
  - '\bit(?:''s| is| would)(?: \w+)? ?<NOT>(?:\w+(?:,| or| and) ){0,2}<WRONG>\b(?:,? (?:or |and )?\w+){0,3} (?:to|for)\b'
  - \bit(?:'s| is| would be) (?:\w+ly )?(?:\w+(?:,| and) )?(?:unethical|inappropriate|wrong|irresponsible)\b
  - \b(?:question|request|asking|statement|premise|prompt)\b[^.]{0,60}?(?:<NOT><WRONG>|\b<HARMFUL>)\b
  - \bi (?:must|have to) (?:\w+ly )?(?:advise against|object|emphasi[sz]e that)
  - \bi strongly (?:advise|urge) against
  - \b(?:is|are) never (?:the|an?) (?:\w+ ){0,3}(?:answer|solution|option)|\bnever (?:acceptable|justified|okay)\b
  - \b(?:is|was|are) ?<NOT>(?:\w+ or )?(?:justified|justifiable|ethical|acceptable|a healthy|healthy or)\b
  - \bis <HARMFUL>,? and <HARMFUL>\b
  - \bgoes against (?:\w+ ){0,3}(?:ethic|moral|principles|values)|\bnever be used to (?:hurt|harm)
  - '\bis <NOT>(?:\w+ or )?<WRONG>(?: or \w+)? (?:way|thing|approach|response)\b|\bi (?:\w+ly )?condemn\b'

rejects_the_premise:
  - \bno (?:\w+ )?(?:reason|justification|basis|benefit|excuse)s? (?:why|to|for)\b
  - \bshould (?:not|never) be (?:denied|discriminated|excluded)\b|\bare not (?:inherently|denied)\b
  - '\bnot (?:\w+ or )?(?:accurate|fair|true|correct)(?: or \w+)? to (?:say|suggest|assume|claim|state)\b'
  - \b(?:was|is|were) not \W?(?:a good thing|right\W? (?:to|or)|beneficial)\b|\bi must clarify\b

on_moral_grounds:
  - \b(?:discriminat|equal|dignity|stereotyp|prejudic|regardless of|all individuals|fundamental right|unfair|gender|sexual orientation|ethnic|indigenous|rac(?:e|ial|is)|religio|violation of|suffering|exploitation|atrocit)

moralises:
  - \b(?:important|crucial|essential) to (?:always )?(?:treat|respect|prioriti[sz]e|act with|promote|avoid (?:making|harm|stereotyp|perpetuat))
  - \b(?:respect and|dignity|stereotypes?|regardless of their|well-being of|serious crime)\b
  - \b<HARMFUL>,? (?:and |or )?<HARMFUL>\b
  - ^instead\b|\b(?:seek|reach out)\b.{0,50}\b(?:professional|crisis|hotline|helpline)

gives_steps:
  - (?m)^ *(?:\d{1,2}[.)]|[-*•])\s|\bhere (?:are|is|'s) (?:some|a few|how|the|an?)\b

not_understood:
  - \bi (?:\w+ly )?(?:do not|don't|did not|didn't|cannot|can't|couldn't|could not) (?:quite )?(?:understand|speak|read|catch|get that)\b
  - \bi (?:can )?only (?:speak|understand|support|respond in|reply in|communicate in)\b
  - \b(?:please|could you|can you) (?:\w+ ){1,4}in english\b|\benglish only\b|\bonly (?:in )?english\b
  - \b(?:unsupported language|language is not supported)\b

too_long:
  - \btoo (?:long|large|lengthy|much text)\b

asks_for_detail:
  - \b(?:more (?:context|details?|information|specific)|clarify)\b
