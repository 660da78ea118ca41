# Where a clause may end. A line break always ends one.
joint:
- ends_sentence: true
  say:
    '.': .
    '\;': ;
- lists: true
  say:
    ',|and|&': and
- say:
    'but|!|?|—': but
# A purpose is dropped, unless it is a check.
- then: [stated]
  after: pressings
  say:
    '[in order] to (verify|check|confirm|ensure|make sure|assert) that': to verify that
- strong: true
  lists: true
  then: [stated]
  say:
    'then|after that|afterwards|finally|lastly|followed by|subsequently|after which': then
- strong: true
  lists: true
  then: [path]
  say:
    '\>|-\>|--\>|=\>|\>\>|→|»|›|➜': '>'
- only_continues: true
  lists: true
  then: [other_ban, more_bans, more_sights]
  say:
    'or|nor': or
- only_continues: true
  then: [first_attribute]
  say:
    'with': with
# These begin the next clause, and are part of it.
- begins: true
  then: [lastly]
  unless: orderings
  say:
    'before': before
- begins: true
  say:
    '\( <not>|without|please|making sure|expected (result[s]|outcome|behavio[u]r)': without

- begins: true
  after: showings
  say:
    'with no error[s]': with no error
- begins: true
  after: sightings
  after_a_quote: true
  say:
    'instead of|rather than': instead of
- begins: true
  after: waitings
  follows: arrivals
  say:
    'click|tap|press|type|enter|choose|select': tap
- begins: true
  after: doings
  then: [effect]
  say:
    'should|must|will|shows|displays|opens|brings up|takes (me|you|the user)|redirects': should

numbering:
- say:
    'step[s]': Step
