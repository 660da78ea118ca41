# English. docs/extending.md says how these files are laid out.
script: Latin

rules:
  the: the|a|an|my|your|our|this|that|its|his|her|their
  it: it|them|him|her|this|that|(that|this) (one|row|item|record|entry|user|option|choice|switch|toggle|checkbox|button)|the (result|match|same)
  who: i|we|you|he|she|they|[the|a|an] <person>
  person: >-
    user|tester|admin|administrator|customer|visitor|operator|manager|agent|clerk|member|guest|shopper|buyer|seller|employee|
    editor|owner|student|teacher|receptionist|staff member|client|reviewer|person|end user|actor
  named: named|called|titled|label[l]ed|entitled|marked|reading|that (says|reads)|saying|with [the] (name|title|text|label|caption)
  in: in|on|for|of|from|inside [of]|within [the context of]|at|belonging to|that belongs to|using|via|through
  beside: next to|beside|alongside|near|adjacent to|against|across from|in front of|in line with|roughly to the (left|right) of|corresponding to|associated with|[to|on] [the] (left|right) of
  into: into|in to|in|on|onto|as|for|under|inside|to|within
  to: 'to [be|read|say]|with [the value]|as|=|-\>|→|:'
  row: row[s]|card[s]|line[s]|item[s]|entr(y|ies)|record[s]|[search] result[s]|one|list item[s]|table row[s]|data row[s]
  has: with|containing|for|of|showing|having|that (has|says|contains|shows)|which (has|contains|shows)|(that|which) (includes|mentions|lists|reads)|matching|<named>
  dialog: >-
    [browser ['s]|native] [confirmation|confirm|warning|alert|modal] (dialog[ue] [box|window]|pop[ ]up [window]|modal [window]|prompt|overlay|popover)|
    [browser ['s]] confirmation [box|window]|[browser ['s]] [confirmation|confirm|warning] alert [box]|(bottom|action|modal) sheet
  look: >-
    (big|large|small|little|tiny|round|circular|square|primary|secondary|main|highlighted|pink|dark|blue|green|red|orange|yellow|grey|gray|black|white|purple|floating)
    [blue|green|red|grey|gray|round|action]
  click: >-
    [left|single] click[s|ed|ing]|tap[s|ped|ping]|press[es|ed|ing]|hit[s|ting]|push[es|ed|ing]|follow[s|ed|ing]|
    touch[es|ed|ing]|(do|does|perform[s]|make[s]) a [single] (click|tap)
  drag: drag[s|ged|ging] [(and|&|n) drop[s|ped]]|drag-and-drop[s]|drop[s]
  by_its_handle: (by|using|with|via) (its|the) [drag] (handle|grip)
  drop: (drop[s|ped]|release[s]) [it|them]
  open: >-
    open[s|ed|ing] [up]|(go[es|ing]|went|navigat(e|es|ed|ing)|head[s]|brows(e|es)|switch[es|ed|ing]|move[s]|jump[s]|proceed[s])
    [back|over|on] (to|into)|return[s] to|goto|visit[s|ed|ing]|view[s]|access[es]|(head[s]|go[es]) (over|across) to|(bring[s]|pull[s]) up|take me to|launch[es]|
    land[s] on|drill[s] [down] into|show [only]|display
  type: >-
    typ(e|es|ed|ing) [in]|enter[s|ed|ing]|input[s]|write[s]|insert[s]|paste[s]|key[s] in|provide[s]|specif(y|ies)|
    suppl(y|ies)|(start[s]|begin[s]) (typing|entering)|re[ ](enter[s]|type[s])|punch[es] in|jot[s] down|wrote|send[s] keys
  set: set[s|ting]|chang(e|es|ed|ing)|update[s]|edit[s]|modif(y|ies)|replace[s]|correct[s]|overwrite[s]|alter[s]|adjust[s]
  fill: fill[s|ed|ing] [in|out|up]|populate[s]
  choose: choos(e|es|ing)|chose|select[s|ed|ing]|pick[s|ed|ing]|opt[s] for|go[es] with
  tick: tick[s|ed|ing] [off]|check[s|ed|ing] [off]|(turn[s|ed|ing]|switch[es|ed|ing]|toggl(e|es|ed|ing)|flip[s]) on|cross off|opt[s] in (to|for)|opt[s] into
  untick: >-
    un[ ]tick[s|ed|ing]|un[ ]check[s|ed|ing]|unset[s]|(un|de)[ ]select[s|ed|ing]|unmark[s]|
    (turn[s|ed|ing]|switch[es|ed|ing]|toggl(e|es|ed|ing)|flip[s]) off|opt[s] out (of|from)
  sign_in: (log[s|ged]|sign[s|ed])[ ][back ](in[to]|on)|(am|is|are|i'm) ((logged|signed) in|authenticated)|authenticate[s|d]
  user: "[the] (user[ ]name|user|e[ ]mail [address]|login|account|name|id)"
  password: "[the|a|my|his|her] (pass[word|phrase|code]|pw[d]|passwd|pin)"
  equals: "[is|:|=]"
  times: "(once|twice|thrice)"
  not: >-
    (do|does|must|should|shall) not|don't|dont|doesn't|mustn't|shouldn't|never|avoid|
    ((make|making|be) sure|be careful|remember|take care) (not to|to not|you (do not|don't))
  verify: >-
    (verif(y|ies)|assert[s]|validate[s]|expect[s]|observe[s]|notice[s]|make certain|it is expected) [that|if|whether]|
    (check[s]|look[s]) to (see|make sure|ensure|verify|confirm) [that|if|whether]|<who> expect[s] [that]|
    (check[s]|confirm[s]|test[s]|see[s]|note[s]|double check) (that|if|whether)
  ensure: (make[s] sure|ensure[s]) [that]
  should: should|must|shall|will|would|ought to|(is|are) expected to|need[s] to|has to|to
  modal: should|must|shall
  shouldnt: shouldn't|mustn't|won't|cannot|can't|can not|can no longer
  now: now|still|also|then|again|already|currently|initially|automatically|immediately|successfully|correctly|both|all
  sent: "([re]directed|taken|navigated|sent|returned|brought|led|routed) [back] to|back (on|at|in)"
  shown: >-
    shown|displayed|visible|present|listed|there|available|rendered|showing|seen|found|included|on (the page|[the] screen)|
    in view|on display
  appear: appear[s|ed]|show[s] [up]|display[s]|exist[s]|pop[s] up|come[s] up|remain[s] [visible]
  gone: hidden|gone|absent|invisible|removed|deleted|missing|nowhere [to be (seen|found)]|filtered out
  vanish: disappear[s|ed]|go[es] away|vanish[es]
  show: show[s]|display[s]|contain[s]|include[s]|ha(s|ve)|list[s]|say[s]|read[s]|present[s]|mention[s]
  page: "it|[the] [current|web] (page|screen|app|application|system|site|ui|view|window|browser|website)"
  anyhow: by default|now|at first|initially|already|again|still|as expected|correctly|any[ ]more|any longer|at this point|anywhere [on <page>]|somewhere [on <page>]|on (<page>|screen)|afterwards|(at|near) the (top|bottom) [of <page>]
  message: >-
    [(error|success|warning|validation|confirmation|status|info|welcome|page|toast|alert)]
    (text|message|heading|header|title|label|error|warning|notice|notification|toast|banner|alert|word[s]|phrase|string|
    content|snackbar|value|caption|tooltip)
  value: value|text|content[s]
  unit: s|sec[s]|second[s]
  asked: (asked|prompted) [to [confirm]|for confirmation]|it asks|necessary|needed|required
  purpose: >-
    open|see|view|show|get|make|log|sign|search|go|start|begin|bring|reveal|display|expand|collapse|load|access|navigate|
    return|move|switch|create|add|save|submit|send|apply|confirm|finish|complete|close|dismiss|cancel|continue|proceed|
    download|export|import|upload|print|refresh|reload|reset|clear|sort|filter|check|verify|trigger|launch|run|read|
    enter|exit|leave|find|select|choose|store|keep|list|change|update|hide|discard|empty|toggle|enable|disable|turn|
    book|place|pay|publish|register|sync|link|verify|validate|activate|record|log|request|generate|initiate|perform|do|
    finalize|finalise|commit|persist|abort|back|review|display|narrow|mark|use|take|try|test|redeem|join|retrieve|fetch
  remember: >-
    remember[s]|memori(z|s)e[s]|(note|write|jot)[s] down|capture[s]|grab[s]|extract[s]|(make|take)[s] [a] note of
  keep: note[s]|store[s]|save[s]|record[s]|read[s]|get[s]|cop(y|ies)
  data: fields|values|details|data|information|info
  as: as [[the|a] variable]|(in|into|to) [the|a] variable [named|called]
  alters: delete|remove|edit|archive|rename|modify|change|update|open|view|select

keys: {
  enter: Enter, return: Enter, escape: Escape, esc: Escape, tab: Tab, space: Space, spacebar: Space, backspace: Backspace,
  delete: Delete, del: Delete, home: Home, end: End, pageup: PageUp, pagedown: PageDown, insert: Insert,
  up: ArrowUp, down: ArrowDown, left: ArrowLeft, right: ArrowRight, arrowup: ArrowUp, arrowdown: ArrowDown,
  arrowleft: ArrowLeft, arrowright: ArrowRight, uparrow: ArrowUp, downarrow: ArrowDown, leftarrow: ArrowLeft,
  rightarrow: ArrowRight, ctrl: Control, control: Control, alt: Alt, option: Alt, shift: Shift, meta: Meta, cmd: Meta,
  command: Meta, comma: ",", period: ., slash: /, plus: +, minus: "-", pgup: PageUp, pgdn: PageDown}

numbers: {
  zero: 0, one: 1, two: 2, three: 3, four: 4, five: 5, six: 6, seven: 7, eight: 8, nine: 9, ten: 10, eleven: 11,
  twelve: 12, twenty: 20, thirty: 30}

# These hold words in small letters only. With a capital, a word is taken as part of a name.
lists:
  day_endings: [st, nd, rd, th]
  joining: [a, an, the, and, or, not, but, except, beside, besides, other, than, without, after, before, above, below, like,
    all, both, each, every, any, "on", in, into, at, to, for, of, with, from, by, as, under, near, next, is, are, then, it,
    named, called, that, this, my, your, only, just, neither, nor, "no"]
  # These change what is claimed, so a noun that is left aside holds none: `I see zero "Draft" labels`.
  qualifiers: [exactly, precisely, solely, never, nowhere, none, zero, two, three, four, five, six, seven, eight, nine, ten, once, twice, second, another,
    missing, absent, gone, hidden, invisible, disabled, enabled, greyed, grayed, checked, unchecked, ticked, unticked]
  sightings: [see, sees, shows, displays, should show, should display]
  showings: [should, i see, i should see, verify, the page, it shows, it says]
  provisos: [unless, except, if, only when]
  conjunctions: [that]
  # No slot that holds the user's own words runs over one of these.
  another_check: [and verify that, and check that, and assert that]
  list_joints: [and]
  # A name that holds one of these asks for a judgement.
  reasoning: [because, unless, if, except, besides, whichever, cheapest, shortest, longest, largest, smallest, biggest,
    highest, lowest, greatest, so that, apart from, other than, that starts, that begins, that ends, should, must, is not, is disabled,
    is enabled, is visible, is shown, is displayed, are shown, are displayed, is checked]
  # A text that starts so is described and not given.
  describing: [the, a, an, some, any, your, my, something, anything, whatever, today, tomorrow, yesterday]
  # These say how something is, and are no text on a screen.
  judgements: [the, "no", correct, correctly, properly, fine, normally, everything, nothing, it]
  # These say what somebody may do, which is an aim and no value.
  abilities: [able to, unable to, allowed to, permitted to]
  # Nor is what somebody else would like a check, as "expect the total to be 5" is.
  wishes: [prefers to be, wants to be, likes to be, wishes to be, asks to be, asked to be]
  starts_a_step: [validate, observe, notice, allow, let, click, tap, press, hit, verify, assert, check, confirm, ensure, make sure, expect, wait, if, when, then,
    given, and, i]
  steps_and_kinds: [select, toggle, switch]  # each is a kind of control too
  # After "should not", these make a check.
  no_deeds: [see, be, get, have, find, land, show, display, contain, include, list, appear, disappear, exist, redirect, crash, throw]
  # After a check, only these begin a prohibition. Any other "not" is more of the check.
  forbidding: [do not, don't, dont, never, without, avoid, leave, keep, make sure, be sure, be careful]
  clicks: [click, clicks, clicked, tap]
  about_keys: [down, key, keys]
  # After names that are not in quotes, these show by their last word that the names are several.
  said_of_several: [should both, should all, must both, must all, will both, are both, are all, should now both]
  negations: ["no"]
  articles: [the]
  # A clause that begins so is no search.
  starts_a_check: [search results, search result, filter results]
  conditions: [if, in case, unless, whenever, should]
  verbs_with_for: [search, look, wait, filter]
  leading_up: [find and, locate and]
  no_start: [that the, that a, that an, that there]
  # With the word after it, a text never ends in one of these: "200 in the box next" is not typed "to it".
  no_last_words: [next to, adjacent to]
  no_text: [it, them, not]
  remarks: [instead of, rather than, without any, with no, except, twice, as well, and nothing, and no other, in the form,
    in the field, in the box, on the page, in the dialog, so it, so he, so she, so they]
  # Names seldom hold these, and a sentence that goes on past its text nearly always does.
  goes_on: [or, for, in, into, "on", at, to, by, as, under, from, with, without, while, when, once, using, via, so, because,
    which, that, if, is, instead, too, also, again, now, here, there, him, her, it, them, before, after, until, not]
  orderings: [comes, come, appears, appear, is listed, is shown]
  gerund_endings: [ing]
  last_steps: [save, submit]
  common_steps: [save, submit, click, press, tick, untick, uncheck, choose, select, confirm]
  abbreviations: [dr, mr, mrs, ms, prof, st, inc, ltd, co, jr, sr, vs, etc, e.g, i.e, "no", rd, ave]
  # A full stop before one of these ends an abbreviation: "where Rev. is 1".
  no_first_word: [is, equals, column, field]
  for_example: [e.g, i.e, eg, ex, for example]
  # A sentence that begins so may go on to say what the step should do.
  doings: [clicking, pressing, tapping, hitting, selecting, choosing, submitting, entering, typing, searching, ticking,
    checking, unchecking, opening, saving, toggling, hovering, navigating, going, switching]
  # After one of each, a sentence goes on to its step, with a comma or without.
  waitings: [when, once, after, as soon as]
  arrivals: [appears, opens, shows up]
  # A sentence that begins so may go on to say what it is to check.
  pressings: [click, clicks, tap, taps, press, presses, open, opens, go to, reload, refresh, select, hover, scroll]
  # Without the word "key", these are labels.
  key_or_label: [return, delete, del, home, end, up, down, left, right, insert]
  no_password: [and, then, to, in, into, with, without, for, as, is, of, "on", or, from, it, them, the, a, an, my, your, this,
    that, something, anything, nothing, field, fields, box, boxes, input, button, link, page, form, tab, screen, confirmation,
    again, twice, empty, blank, reset, set, manager, hint, policy, rules, settings, strength, recovery, protection,
    authentication, login, change, below, above, only, instead, first, too, not, go, save, submit, continue, confirm, search,
    stop, wait, finish, logout, wrong, right, correct, incorrect, valid, invalid, hidden, shown, visible, weak, strong,
    optional, missing, required, masked, accepted, rejected, changed, credentials]

# How jevd itself names a control, in `jevd look` and at a stop; then the word for each role.
naming:
  click: click {it}
  the: the {kind}
  of_kind: the {name} {kind}
  in_row: '{name} in the row with {place}'
  in_section: '{name} in the {place} section'
  nth: the {number}{ending} {name} {kind}
  button: button
  link: link
  tab: tab
  textfield: field
  dropdown: dropdown
  checkbox: checkbox
  switch: switch
  radio: radio button
  option: option

# For the steps of a Gherkin scenario. First the sentences that jevd writes, in which each `{N}` is a step or a cell.
scenarios:
  as_a_check: ['Then {0}', 'verify that {0}']
  fill: set "{0}" to "{1}"
  is_open: the app is open
  sign_in: log in  # where `sends` gives no verb
  one: 'a \g<noun>'
  adds: '{0} with {1}'
  attribute: '"{0}" set to "{1}"'
  field_is: verify that "{0}" has the value "{1}"
  field_is_empty: verify that "{0}" is empty
  row_is_shown: verify that there is a row for "{0}"
  cell_is: verify that the "{1}" of "{0}" is "{2}"
  cell_is_empty: verify that the "{1}" of "{0}" is empty
  comes_before: verify that "{0}" comes before "{1}"
  # The rest are regular expressions. Where a list's item or a doc string goes in its step:
  the_following: '\b(?:(?:all|each) (?:of )?)?(?:(?:the )?following|these|this(?= (?:text|message)))(?: (?!(?:into|in|to|on|for|from|as|should|is|are|exists?)\b)\w+){0,2}\b'
  # The first steps of a test, which opening its target has done.
  opens_the_app: "(that )?((i|we|they|(the |a )?\\w+)( am| is| are|'m)( on| at)|(i|we|they|(the |a )?\\w+)( have| has|'ve)? (opens?|opened|launch(es|ed)?|starts?|started|visits?|visited|(go|goes|navigates?) to)) (the )?((home|start|landing) ?(page|screen)|app|application|(web)?site|browser)|the (app|application|(web)?site|browser) is (open|running|launched|started)"
  # What a step may say of a table with several columns.
  fills: '((i|we|they|he|she|(the )?\w+) )?(fills?( in| out)?|enters?|provides?|sets?|types?|completes?|updates?|changes?)( (the|these|my) (following|([\w"]+ ){0,2}(form|fields|values|details|data|information|credentials)))?( (fields|values|details|data|information|credentials))?( in(to)? the form)?( (with|using|to)( the following| these| this)?( \w+)?| as follows| below)?'
  sends: '((i|we|they|he|she|(the )?\w+) )?(((have|has|am|is|are) )?(logged|signed) in|(?<verb>logs? in|signs? in|login|submits?|saves?|registers?|signs? up))( the ([\w"]+ ){0,2}form)? (with|using|as)( the following| these)?( (credentials|details|values|data))?'
  several: '(the following|these) (new )?(?<noun>[\w ]+?)s$'
  with_these: ' (with|using|as follows)( (the following|these|this|the)( \w+)?)?$'
  sees_fields: '((i|we|they|(the )?\w+) (should |can |will )?sees?|the ([\w"]+ )?(form|page|screen|fields|details) (should |will )?(shows?|displays?|contains?|ha(s|ve)|be|are))( (the following|these)( \w+){0,2})?'
  sees_rows: '(((i|we|they|(the )?\w+) (should |can |will )?sees?|the ([\w"]+ )?(table|list|grid) (should |will )?(shows?|displays?|contains?|includes?|lists?|ha(s|ve)))(?<=(table|list|grid) .*)( (the following|these)( \w+)?)?|(i|we|they|(the )?\w+) (should |can |will )?sees? ((the following|these) (rows|records|results|table|\w+ (listed|in the (table|list)))|a table with))'
  in_order: '(?!.*\b(not|never)\b)(.+ (should (be|appear)|are|appear)( listed| shown| sorted| displayed)?|(i|we) (should )?see .+) in (this|the following) order'
  # The first row of a table.
  pairs_heading: '(field|label|key|field name|input|attribute|property) (value|text|input|data)'
  list_heading: name|value|text|item|message|field|label|title|option|error
  field_name: '(user ?|first ?|last ?|full ?)?name|user|login|pass(word)?|e-?mail( address)?|phone|title|price|quantity|amount|status|role|description|city|country|date|type|category|product|item|group|id'
