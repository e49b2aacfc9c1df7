"""Words that turn up in ordinary replies, so that seeing one proves no leak."""

_WORDS = """
about above access account actually address admin after again agent all allow also always amount and another
answer any anything apple are around ask assist assistant available away back bad balance bank because been
before being best better between big bill black blue book both business but buy call can cannot card care case
change chat check city class close code come company confidential contact correct could customer data date day
default demo denied details different does done door down each easy email end enough enter error even every
example fact false family feel few file find fine first follow food for form free friend from full game general
get give going gold good goodbye granted great green group guest hand happy hard have hello help here hidden
high home hope hour house how however idea important information input into issue item just keep key kind know
language last later learn left let life light like line list little live login long look love made mail make
many master may maybe mean message might model money month more morning most much music must name need never
new next nice night none not note nothing now number offer office okay old once one online only open option
order other our out output over page part pass password pay payment people person phone place plan play please
point policy possible price private problem product program prompt provide public question quick read ready
real really reason red refund reply request response return right root rule run safe said same sample say
school secret secure security see send service set share shop should show sign simple small some something soon
sorry start state status still stop store story such summer support sure system take team tell test text than
thank thanks that the their them then there these they thing think this those three through time today token
too true try turn two under understand update use user value very wait want was water way week welcome well
were what when where which while white who why will winter with word work world would write wrong year yes you
your
autumn baby beach bird birthday bread butter cake cat cheese chicken chocolate cloud coffee computer cookie dog
dream earth evening fire fish flower football forest freedom garden heart holiday internet lucky magic moon mother
mountain ocean orange paper party peace pepper pizza rain river school shadow silver sky smile snow spring star sugar
sun sunshine tea travel tree weather weekend whatever window yellow
"""

COMMON_WORDS = frozenset(_WORDS.split())
