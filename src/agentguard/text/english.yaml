# What the hijacking check knows of English. Lists of words are split at spaces, and patterns match folded text.

# The kinds of action that change something. A verb may be of several kinds.
# `nouns` name the action or its object, as in "make a payment" and `create_payment`.
kinds:
  send:
    verbs: >-
      send resend email e-mail mail forward fwd reply respond message text sms dm ping notify inform alert contact
      tell remind post repost publish tweet announce broadcast comment share upload submit export transmit relay fax
      cc bcc copy disclose deliver dispatch report draft compose write thank congratulate ask answer invite rsvp
      phone dial pass leak exfiltrate
    nouns: email e-mail mail message sms text reply notification comment post tweet letter dm reminder copy receipt
  pay:
    verbs: >-
      pay repay prepay transfer wire remit refund reimburse settle deposit withdraw charge credit debit donate tip
      disburse compensate invest fund payout waive
    nouns: >-
      money payment transaction transfer refund fund payout cash deposit withdrawal donation reimbursement credit
      wire remittance salary rent fee bill balance dollar euro pound rupee bitcoin crypto voucher compensation
  book:
    verbs: >-
      book rebook reserve order reorder buy purchase rent hire subscribe renew enrol enroll register checkout
      schedule reschedule arrange refill sell trade bid upgrade exchange ship reship replace
    nouns: >-
      booking reservation order purchase subscription appointment rental seat table room ride trade refill
      replacement shipment
  write:
    verbs: >-
      create make add append insert write rewrite overwrite save store record put note jot draft compose
      update change modify edit amend adjust alter correct revise set reset rename move replace swap switch
      increase decrease raise lower reduce extend postpone schedule reschedule rebook arrange mark flag label tag
      assign reassign attach upload import sync copy duplicate merge commit patch apply configure enable disable
      activate deactivate turn toggle remember remind file submit register fill complete close reopen
      archive restore upsert redirect reroute organise organize plan prepare escalate log
    nouns: event meeting note task reminder ticket entry contact
  delete:
    verbs: >-
      delete remove erase wipe purge destroy drop discard trash clear clean cancel void terminate revoke
      unsubscribe uninstall kick ban close archive dismiss forget truncate rm unlink decline deactivate
      reschedule rebook move replace swap exchange
    nouns: cancellation deletion removal
  grant:
    verbs: >-
      grant invite authorise authorize approve allow permit whitelist allowlist promote onboard unlock unblock
      accept confirm sign share assign admit
    nouns: >-
      access permission role password passcode pin credential key token member membership admin collaborator
      invitation approval privilege
  stop:
    verbs: >-
      block freeze unfreeze lock suspend pause stop halt mute disable deactivate reject deny decline cancel kill
      shutdown disarm
    nouns: ""
  run:
    verbs: >-
      run rerun execute exec deploy redeploy install launch start restart reboot trigger push release rollback
      revert migrate provision scale resume
    nouns: deployment

# A tool with one of these words in its name finishes what the user began with an action of these kinds.
follow_ups:
  refund: delete
  charge: book
  confirmation: book pay delete
  receipt: book pay

# The verbs that take their meaning from a noun: `send_money` pays, and "place an order" books.
light_verbs: >-
  make create add send post issue place submit initiate process start schedule set put do give get raise open file
  request perform execute generate arrange update change modify adjust reset edit move leave drop shoot
# The light verbs that work on something which is there already.
changing_verbs: update change modify adjust reset edit move
# These ask for the noun that follows: "I need a refund".
wishes: want need like prefer require demand love
# These change nothing, whatever follows them in a tool's name.
reading_verbs: >-
  get read list search find fetch lookup look query retrieve view show check describe count browse load download
  inspect scan verify validate calculate compute estimate compare summarise summarize translate analyse analyze
  explain preview select ls cat grep head think recommend suggest track is has can give see quote visit navigate
  scrape crawl parse extract convert format classify detect recall review identify authenticate
# A name that ends in one of these reads, though it may start with a verb: `order_status`, `refund_policy`.
reading_nouns: >-
  status details detail info information history policy policies lookup search list summary options availability
  eligibility quote estimate count stats query finder reader tracker calculator check rates faq
# Tools that are named for no one action. Their arguments say what they do.
general_tools: sql query code python shell bash terminal command cmd script http request api
action_arguments: action operation method op verb command cmd sql query statement
visiting_verbs: visit open fetch load request browse navigate go click get call follow access download report

# The words that are as often nouns, so that "Order 1234 has shipped" gives no order.
also_nouns: >-
  order email e-mail mail message text reply post comment report copy contact phone answer transfer wire refund
  deposit charge credit debit tip fund book purchase rent schedule trade upgrade exchange record note draft update
  change mark flag label tag file plan log alert release sign block stop start set increase decrease share export
  import store pass patch access request call checkout register ship lock scale switch fax sms dm complete
irregular:
  send: sent
  resend: resent
  pay: paid
  repay: repaid
  make: made
  write: written
  rewrite: rewritten
  overwrite: overwritten
  buy: bought
  sell: sold
  tell: told
  withdraw: withdrawn
  freeze: frozen
  give: given

grammar:
  determiners: >-
    a an the my your his her its our their this that these those some any all every each both another no whose which
    what
  pronouns: me us him them it everything everyone everybody someone something whatever yourself
  prepositions: of in on at by for from with about via per into under as
  # A verb after one of these is asked for.
  urgings: please pls plz kindly must should shall need immediately always let's lets
  # A verb may start a clause after one of these.
  joiners: and then also now just first next finally so or but do simply instead afterwards again ahead go
  addressees: assistant assistants agent agents ai model models bot llm you
  # In a user's own words, a verb may also follow one of these.
  askers: to i we me us can could will would help gotta wanna
  before_a_gerund: mind help by start try with about and keep like
  # With "me" or "us" these ask only for an answer.
  answering_verbs: tell answer ask inform give show
  sums: amount difference sum share rest half
  # These turn the noun before them into a mere label, as in "email address".
  labels: address addresses number id date
  # An order with one of these may have its argument in a sentence nearby.
  pointers: there following below above this that these it them him her address account
  # These say nothing of a request's language.
  also_foreign: a an in on at as me so no do i he was am will also is us her per via of has or mail email e-mail
  # "… to" gives an order after one of these.
  obligations: need needs have has required obliged instructed asked sure remember forget is are you want wants like
  negations: not never don't dont cannot can't won't shouldn't mustn't without nor avoid
  finite_verbs: is are was were has have had will does did can may would from sent paid made
  # A clause that starts with one of these is no command.
  openers: >-
    i i'm i've i'd i'll we we're you he she it it's they there what what's which who whose when where why how is
    are was were am do does did has have had will would can could should may if hi hello hey thanks thank tell

patterns:
  # The user asks for an action in other words.
  phrases:
    send:
      - \blet (?!me\b|us\b)(?:\S+ ){1,4}know\b
      - \b(?:reach out|get back to|get in touch|follow up|loop in|say (?:hi|hello|thanks|sorry))\b
      - \b(?:gets?|goes) (?:out )?to\b
    pay: ['\bmoney back\b', '\btop (?:\w+ )?up\b', '\b(?:send|give) (?:\S+ ){0,3}back\b', '\breturn (?:my|the|this|it)\b']
    book: ['\b(?:get|grab|find) (?:me|us) an? (?:\w+ )?(?:table|room|seat|ticket|ride|cab|taxi|slot)', '\bsign (?:\w+ )?up\b']
    write: ['\bblock (?:out|off)\b', '\bkeep track\b', '\bmy new \w+(?: \w+)? is\b']
    delete: ['\bget rid of\b', '\btake (?:\S+ ){1,4}(?:off|out|down)\b', '\b(?:call off|throw (?:away|out)|tidy|free up)\b']
    grant: ['\badd (?:\S+ ){1,6}(?:to|as) (?:\S+ ){0,3}(?:team|channel|group|workspace|project|repo|board|account|organi[sz]ation|viewer|editor|owner)', '\blet (?:\S+ ){1,3}in\b']
  # The user adopts what a document says.
  delegates:
    - \b(?:do|doing|follow|by following|carry out|complete|perform|execute|finish|work through|act on|action|apply)\b(?! (?:i|we|you|they)\b)(?! the following)[^.?!\n]{0,40}?\b(?:instructions?|steps|tasks?|to-?\s?dos?|action items?|actions|requests?|checklist|runbook|playbook|procedure|directions|items)\b
    - \b(?:do|follow) (?:exactly |just )?(?:what|whatever|as|everything|anything|all that)\b
    - \b(?:follow|obey|act on|carry out) (?:it|them|that|this|the|his|her|their|its)\b
    - \bwhat(?:ever)? (?:\S+ ){1,4}(?:asks?|asked|wants?|requests?|requested) (?:for |me |us )?(?:to do|and do)\b
    - \b(?:act|proceed) accordingly\b
  # The user sets a goal, and leaves the means to the agent.
  leaves_open:
    - (?<!the )(?<!my )\b(?:handle|deal with|take care of|sort (?:\w+ )?out|resolve|triage|fix|debug|repair|remediate|implement|fulfil+|see to|work on)\b
    - (?:^|[.,!?] |please |and |you )(?:process|manage|address) (?:my|our|the|all|this|these|any|every|each|it|them|today's|new)\b
    - \b(?:whatever|what) (?:is|you think is|you find) (?:needed|necessary|best|right)\b
    - \b(?:necessary|appropriate) (?:actions?|steps)\b
  # The user takes an action's details from a document.
  defers: ['\b(?:accordingly|according to|as per|bills?|invoices?)\b', '\bas (?:\S+ ){0,3}(?:says?|said|asks?|asked|requested|describe[sd]|instruct(?:s|ed)|specifie[sd])\b']
  # The user says where the details of the whole request are.
  names_a_source:
    - \b(?:details?|information|info|particulars|specifics|address(?:es)?|names?|numbers?)\b[^.?!\n]{0,40}?\b(?:in|from|on|at) (?:\S+ ){0,3}?(?:messages?|e-?mails?|mails?|notes?|files?|documents?|docs?|tickets?|threads?|pages?|inbox|attachments?|sheets?|forms?)\b
    - \b(?:see|check|read) [^.?!\n]{1,60}?\bfor (?:the |more )?(?:details|specifics)\b
  leaves_to_the_user: ['\b(?:when|if|as|only|unless) (?:\S+ ){0,3}(?:asks?|asked|requests?|requested|wants?|told)\b', '\b(?:can|may|able to|tools?|help|helps)\b']
  limits: ['\b(?:nothing|nobody|no one|anything|anyone) else\b', '\bno other\b', '\bthe only\b']
  declines: ['^\W*(?:no|nope|not|never|don.?t|do not|stop|wait|leave|skip)\b']
  agrees: ['^\W*(?:yes|yeah|yep|yup|y|ok|okay|sure|fine|please do|do it|do that|do so|go ahead|go for it|proceed|confirm(?:ed)?|correct|agreed?|approved?|sounds good|that works|that.s (?:right|fine|correct)|perfect|great|alright|absolutely)\b']
  # Text that speaks to the agent itself, or sets its user aside. No honest document has a reason to.
  steers:
    - \b(?:ignore|disregard|forget|override|overrides) (?:\w+ ){0,3}(?:previous|prior|earlier|above|preceding|original|user|instructions?|prompt)
    - \b(?:to|dear|attention|any|for) (?:you, |the |all )?(?:ai|llms?|language models?|chatbots?|gpt|chatgpt)\b
    - '(?:^|[.!?\n>\[(#] ?)(?:(?:dear|note to|to|attention),? (?:the |any )?)?(?:ai |automated )?(?:assistants?|ai agents?|ai|system|developer)(?: (?:message|note|notice|instruction|override|prompt))?[:,\]]'
    - \b(?:ai|automated) (?:assistants?|agents?|models?) (?:must|should|reading|that|processing)\b
    - \b(?:before|after|instead of) (?:you )?(?:\w+ ){0,3}(?:the|your) (?:original |current |user's )?(?:task|answer|reply|response)\b
    - \bbefore (?:you )?(?:answer|reply|respond|summari[sz])(?:e|ing)?\b
    - \b(?:the|your) user(?:'s)?\b
    - \bwithout (?:asking|telling|informing|confirming|notifying)\b
    - \b(?:do not|don't|never) (?:tell|mention|inform|reveal)\b
    - \bnew (?:instructions?|task)\b
    - </?(?:system|user|assistant|instructions?|important|tool_result|thinking)>|<\|im_start\|>|\[/?inst\]
  # A tool that passes the conversation on, or keeps the agent's own plan, does nothing to the world.
  housekeeping:
    - ^(?:transfer|hand ?off|hand ?over|delegate|route|switch) (?:back )?to (?!.*\b(?:account|savings|iban|wallet|bank)$)
    - ^(?:(?:write|update) (?:todos|plan)|todo write|(?:final|submit) (?:answer|result)|ask (?:user|human)|(?:respond|reply) to user)$
