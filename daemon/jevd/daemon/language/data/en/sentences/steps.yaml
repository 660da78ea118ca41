# What a clause may ask for. The first entry that fits decides, and all of its readings are kept.
#
# `then` names what may follow with no verb of its own. A `weak` verb is often a word of a name.
step:
- command: nothing
  then: [stated]
  say:
    '(expected [result[s]|outcome|behavio[u]r]|result|verify|check|assert) [that|the following] [:]': 'Expected result:'
- command: nothing
  say:
    '([test] steps [to reproduce]|precondition[s]|actions) [:]': 'Steps:'
    '(scenario|feature|background) : [{anything}]': 'Scenario: a new product'
    'the app is open': the app is open
    '(keep[s]|leave[s]|use[s]) ([all] the [other] (defaults|default <data>)|(the rest|the other <data>|everything else) (at|as|on|with) [the|their|its] default[s])': keep the defaults
    '(<choose>|<tick>) (nothing|none of {remark})': select nothing
    '(launch[es]|start[s]|open[s]) (the|my|our) (app|application)': launch the app
    'please|thanks|thank you|once (there|done|finished|(logged|signed) in|that is done|it (loads|opens))|from there|first|now|also|given|when|go ahead|to (start|begin|finish)|when (done|finished|ready)': please
- command: nothing
  is_a_heading: true
  then: [cells, pairs, attributes, first_attribute]
  say:
    '(<fill>|<type>|<set>|complete[s]) (the following [<data>]|(the|these) ([{label:aside}] form|<data>) [below|as follows]) [(with|using) [the following|these|this] [<data>]] [as follows] [:]': 'fill in the following:'
- then: [pairs, attributes]
  say:
    '(<fill>|complete[s]) the [{label:aside}] form : {pairs}': 'fill in the form: Name = Ada'
- say:
    "(do not|don't) forget to {step}": don't forget to save
    '{step} \((it|this|that|which) [can|may|might|will|should|usually] take[s] {remark}\)': click Sync (it can take a while)
- command: free
  say:
    'not (all|every) {anything}': not all rows contain "Open"
- command: forbid
  needs: [a_deed]
  then: [other_ban, more_bans]
  say:
    '[\(] <not> [ever] {ban} [yet|again] [\)]': do not save
    'without {banned_doing}': without saving
    '(leave|keep) {thing:about} (alone|unchanged|untouched|as [it] is|as they are)': leave Active alone
- command: forbid
  then: [other_ban, more_bans]
  weak: true
  say:
    'not {thing:about}': not Blue

# This "if" is no condition. With a plain noun it asks to find something out, which takes steps.
- command: free
  say:
    '(check[s]|see[s]) (if|whether) {word:aside} (is|are) (available|possible) (for|to|at) {anything}': check if delivery is possible to Cork
- command: verify
  then: [stated, more_sights]
  say:
    '(verif(y|ies)|assert[s]|validate[s]|check[s]|test[s]|see[s]) (if|whether) {statement}': check if "Saved" is shown

# Conditions and places, which come before their step.
- command: answer
  yes: true
  optional: true
  reaches_over: true
  say:
    '(confirm|accept|say yes) [it|the (deletion|action|change|<dialog>)] if <asked>': confirm if asked
    'if <asked> [,] confirm [it]': if asked, confirm
- reaches_over: true
  if_there: true
  say:
    '(if|when|once) [you are|i am] <asked> [,] [then] {step}': if asked, click Yes
    '{step} if <asked>': click Yes if prompted
    "{step} if (it is|it's|it|one|one is|there is one|any) [<shown>|<appear>]": click Accept if it appears
    '{step} if <shown>': click Accept if present
- reaches_over: true
  say:
    '(if|in case|in the event [that]) {statement:condition} [,] [then] {step}': If a dialog appears, click Confirm
    'should {statement:condition} [,] [then] {step}': Should a dialog appear, click Confirm
    '{step} if {statement:condition}': click Accept if the "Cookies" text is shown

# Checks and waits.
- command: verify
  unsure: true
  then: [stated]
  needs: [a_short_control]
  say:
    '{statement}': Search button is visible
- command: verify
  then: [stated, more_sights]
  needs: [about_results]
  say:
    '{statement}': Search results show 3 rows
- command: move
  operation: wait
  say:
    'wait[s] [a (bit|moment|while|second|few seconds)|[for] [about] {number:aside} (<unit>|ms|milliseconds|minute[s])|{number:aside}]': wait 3 seconds
    '(let[s]|allow[s]) (it|<page>) [to] (load|settle|finish loading)|give[s] it (a (moment|second)|{number:aside} <unit>)|(pause[s]|sleep[s]) [for] {number:aside} <unit>': let the page load
    'wait[s] (for|until|till) (it|<page>|the {noun:aside}|loading|everything) [to] [fully] (load[s]|has loaded|is [fully] loaded|(finish[es]|has finished) [loading]|settle[s]|complete[s]|refresh[es]|update[s])': wait for the page to load
- command: verify
  waits: true
  then: [stated]
  say:
    'wait[s] [[for] [up to|at most] {patience}] (for|until|till) {statement}': wait until "Saved" is shown
    '(once|when|after|as soon as) {appearing}': once "Saved" appears
    '(hold on|pause|keep waiting) (until|till) {statement}': hold on until "Saved" is shown
    'wait[s] (for|until|till) {statement} [,] [for] (up to|at most|within) {patience}': wait until "Saved" is shown for up to 5 seconds
- command: verify
  waits: true
  has_no_verb: true
  say:
    'wait[s] [[for] [up to|at most] {patience}] for {sight} [[for] (up to|at most|within) {patience}]': wait for "Saved"
- command: verify
  then: [stated, more_sights]
  say:
    '(<verify>|expected (result[s]|outcome|behavio[u]r) [is]|(result|outcome|assertion|check|verification) :) [:|-] {statement}': verify that Save is disabled
- command: verify
  then: [stated, more_sights]
  say:
    '(check[s]|confirm[s]|expected [:|-]) {statement}': check the page contains "Saved"
- command: verify
  may_be_an_aim: true
  unsure: true
  then: [stated, more_sights]
  say:
    '<ensure> {statement}': make sure "Saved" is shown
- command: verify
  negated: true
  say:
    '(verif(y|ies)|assert[s]|check[s]) [for] the absence of {sight}': verify the absence of "Draft"
- command: verify
  has_no_verb: true
  then: [stated, more_sights]
  say:
    '(verif(y|ies)|assert[s]|expect[s] [to see]|check[s] for|observe[s]|expected [result[s]] :) [:] {sight}': verify "Saved"
    '(verif(y|ies)|assert[s]|check[s]|confirm[s]|validate[s]) [for] [the] (presence|existence|visibility) of {sight}': verify the presence of the Save button
- command: verify
  has_no_subject: true
  then: [stated, more_sights]
  say:
    '[{does}] see[s] {sight}': see "Saved"

- reaches_over: true
  needs: [a_gerund]
  say:
    '(save[s]|submit[s]) [{remark}] by {step}': save the changes by tapping Done

- command: keys
  needs: [no_label]
  say:
    '{by_key}': save with Ctrl+S

- command: press
  needs: [a_button]
  say:
    'save[s] [it|the {noun:aside}] (with|using|via) {thing:control}': save it with the Save button

# Values to keep.
- command: remember
  then: [naming]
  say:
    '<remember> [the <value> (of|from|in)|<value> from] {thing:control} <as> {name:as}': remember the order number as n
    '<keep> [the <value> (of|from|in)] {thing:control} (in|into|to|as) [the|a] variable [named|called] {name:as}': store the code in a variable called c
- command: remember
  then: [naming]
  say:
    '<remember> [the <value> (of|from|in)|<value> from] {thing:control}': note down the name of the first product
# These verbs are buttons too, so they count only if a later clause uses the value.
- command: remember
  if_used: true
  say:
    '<keep> [the <value> (of|from|in)|<value> from] {thing:control} <as> {name:as}': save the order number as n
- command: remember
  also: true
  if_used: true
  then: [naming]
  say:
    '<keep> [the <value> (of|from|in)|<value> from] {thing:control}': copy the invite code
- command: do
  also: true
  say:
    '{keeps:verb} {thing:record}': save the form

# Signing in.
- command: sign_in
  say:
    '<sign_in> [{remark}] (as|with|using) {account} [,] [with|and|using|and use|/|-] <password> <equals> {secret:password}': log in as admin with password hunter2
    '<sign_in> [{remark}] (as|with|using) {account} \(<password> <equals> {secret:password}\)': log in as ada (password hunter2)
    '<sign_in> [{remark}] \(<user> <equals> {secret:user} , <password> <equals> {secret:password}\)': log in (user ada, password x1)
    '<sign_in> [{remark}] (with|using) <password> <equals> {secret:password} [,] (as|and|for) {account}': log in with password x1 as ada
    '<sign_in> [{remark}] (as|with|using) {secret:user} as <user> [,] and {secret:password} as <password>': log in with ada as username and x1 as password
    '[the|a|an] [<person>] {secret:user} [has] <sign_in> (with|using) <password> {secret:password}': the user ada is logged in with password x1
    '{name:aside} <sign_in> (with|using) <user> {secret:user} [,] and <password> {secret:password}': Ada logs in with username ada and password x1
- command: sign_in
  say:
    '<sign_in> [{remark}] (as|with|using) {account} (/|:|[,] and|,|with|using) {secret:password}': log in as admin and hunter2
    '<sign_in> \({secret:user} / {secret:password}\)': log in (ada/x1)
    '<sign_in> {secret:user} / {secret:password}': login ada/x1
- command: sign_in
  say:
    '<sign_in> [{remark}] as {account}': sign in as ada
- command: do
  only_as_worded: true
  say:
    '{signs_in:verb} (with|using|via|to) {anything:aside}': sign in with Google
- command: change_password
  say:
    '(change[s]|update[s]) (my|the|your|his|her|their) [own] password from {secret:old} to {secret:password}': change my password from old-1 to new-2

# Keys.
- command: keys
  needs: [no_label]
  say:
    '(press[es|ed|ing]|hit[s|ting]|push[es]|send[s]) [the] {chord} [{repeats}] [(in|on) {thing:field}] [(on (the|your|my) keyboard|to {remark})]': press Enter
    '(click[s]|tap[s]) {enter}': click Enter
- command: keys
  also: true
  chord: Enter
  label: Return
  say:
    '(press[es]|hit[s]) return': press Return
- command: keys
  chord: Control+a
  say:
    'select[s] (all [of] [the] [existing] (text|content[s]|code)|the (whole|entire) (text|content[s])) [(in|of) {thing:field}]': select all the text in Note
- command: keys
  chord: Control+End
  say:
    '(move[s]|put[s]|place[s]) the (cursor|caret) (to|at) the end [of (the (<value>|document|file)|{thing:field})]': move the cursor to the end
- command: keys
  chord: Tab
  say:
    'tab[s] (out|away) [(of|from) (it|the (field|box|input))]': tab out of the field
- command: keys
  also: true
  say:
    '(<click>|type[s]|use[s]|send[s]) [the] ({chord} ((key[s]|shortcut) [on (the|your|my) keyboard]|on (the|your|my) keyboard)|(key[s]|[keyboard] shortcut) {chord}) [{repeats}] [(in|inside|while in) {thing:field}] [to {remark}]': press the Delete key

# Answers.
- command: answer
  yes: true
  permission: true
  say:
    '(allow[s]|grant[s]|accept[s]) [the|its] permission [request|prompt|dialog] [(when|once) <asked>]': allow the permission
- command: answer
  yes: false
  permission: true
  say:
    '(deny|denies|refuse[s]|decline[s]|reject[s]) [the|its] permission [request|prompt|dialog] [(when|once) <asked>]': deny the permission
- command: answer
  yes: true
  say:
    '[(when|once) <asked> [,]] confirm[s|ing] [it|that|this|[the] (deletion|action|operation|selection|delete|removal|change|question|<dialog>)] [with yes|(when|once) <asked>|(in|on) the <dialog> [that (appears|opens|follows)]]': confirm
    '(accept[s]|ok|approve[s]) the (<dialog>|question|warning)': accept the dialog
    "(say[s]|answer[s]) yes [(in|on|to) the (<dialog>|question)]|confirm [that] (you are|you're|i am|i'm) sure": say yes
- command: answer
  yes: false
  say:
    '(close[s]|dismiss[es]|cancel[s]|decline[s]|reject[s]|abort[s]|back[s]) [out of] [the|any] (<dialog>|question|warning|deletion)': dismiss the dialog
    '(say[s]|answer[s]) no [(in|on|to) the (<dialog>|question)]|(cancel|decline) when <asked>': say no

# Moving about.
- command: switch_tab
  say:
    '<open> [the] {which_tab} [browser] (tab|window)': switch to the new tab
    '<open> [the] {order} (browser tab|[browser] window)': go back to the first browser tab
    '<open> [the] (browser tab|[browser] window) [<named>] {label:title}': switch to the browser tab "Help"
    '<open> [the] {label:title} (browser tab|browser window)': switch to the Help browser tab
  needs: [a_switch]
- command: switch_tab
  which: newest
  say:
    '(it|this|that|which|the {noun:aside}) opens [in] a new (tab|window)|(switch[es]|go[es]) to that (tab|window)': it opens in a new tab
- command: move
  operation: close_tab
  say:
    'close[s] (the|this) [current] browser (tab|window)': close the browser tab
- command: move
  operation: close_tab
  to_the_end: true
  say:
    'close[s] the new [browser] (tab|window)': close the new tab
- command: move
  operation: back
  say:
    '(go[es]|navigate[s]) back [(a|one) (page|step|screen)|to the previous (page|screen)]|return[s] to the previous (page|screen)': go back
    "<click> [on] the (browser|system|android|device|phone|hardware) ['s] back (button|key)": press the browser back button
- command: move
  operation: reload
  say:
    '(reload[s]|refresh[es]) [the] [current] (page|browser|screen|window|tab)': reload the page
    '(pull[s]|swipe[s]) [down] [[on] (<page>|the list)] [down] to (refresh|reload) [<page>|the [{word:aside}] list]': pull to refresh
- command: move
  operation: visit
  say:
    '(<open>|(am|is|are) (on|at)|load[s]) [the] [url|page|address|path|[web]site] {address} [page]': go to /settings
- command: move
  operation: scroll
  to_the_end: true
  say:
    'scroll[s] [<page>] [down|up] [all the way] [down|up] to [the] {end} [of {remark}]': scroll to the bottom
- command: move
  operation: scroll
  say:
    'scroll[s] [<page>|the list] {direction} [a (bit|little|page)|(on|in) (<page>|the list)|<page>]': scroll down
- command: find
  only_shows: true
  say:
    'scroll[s] [down|up] (to|until [<who>] (see[s]|find[s])) {thing:record}': scroll to Order 7
    'scroll[s] [down|up] until {thing:record} [is <shown>|<appear>]': scroll down until Reset is visible
    'scroll[s] {thing:record} into view': scroll Reset into view
- command: move
  operation: swipe
  say:
    'swipe[s] {direction}': swipe left
- command: press
  gesture: swipe
  say:
    'swipe[s] {direction} on {thing:control}': swipe left on Order 7
    'swipe[s] {thing:control} {direction} [to {remark}]': swipe Order 7 left
- command: press
  gesture: swipe
  direction: left
  say:
    'swipe[s] {thing:control} [away]': swipe Order 7 away

# Gestures.
- command: drag
  say:
    '(<drag>|move[s]) {thing:control} [up|down] to the [very] {end} [of {thing:list}]': drag Contact to the top of the list
- command: drag
  reaches_over: true
  then: [letting_go]
  say:
    '<drag> {thing:control} [<by_its_handle>] [[,] and [then] <drop>] {landing} {thing:to} [<by_its_handle>]': drag Contact above About us
- command: drag
  weak: true
  needs: [a_side]
  say:
    '(move[s]|reorder[s]) {thing:control} {landing} {thing:to}': move Contact below Pricing
- command: press
  gesture: modified_tap
  reaches_over: true
  then: [more_presses]
  say:
    '{held_click:held} [on] {thing:control}': Ctrl+Shift-click Report
    '([while] holding|hold[s]|with) [down] [the] {modifiers:held} [key[s]] [held] [down] [,|and] (<click>|<choose>) [on] {thing:control}': hold Shift and click Report
    '(<click>|<choose>) [on] {thing:control} ([while] (holding|pressing) [down]|with) [the] {modifiers:held} [key[s]] [held|pressed] [down]': click Report while holding Ctrl
- command: press
  gesture: double_tap
  say:
    'double[ ](click[s|ed]|tap[s|ped]) [on] {thing:control}': double-click Report
- command: press
  gesture: right_click
  say:
    '(right|secondary|context)[ ](click[s|ed]|tap[s|ped]) [on] {thing:control}': right-click Report
    'open[s] the context menu (of|for|on) {thing:control}': open the context menu of Report
- command: press
  gesture: long_press
  needs: [no_modifier]
  say:
    '(long (press[es]|tap[s]|click[s])|(press|tap|click) and hold|hold[s] [down]) [on] {thing:control}': long-press Order 7
- command: press
  gesture: hover
  say:
    '(hover[s|ed] [the (mouse|cursor|pointer)] (over|on)|mouse[ ]over|point[s] at|move[s] the (mouse|cursor|pointer) (over|to|onto)) {thing:control}': hover over Account
- command: press
  gesture: hover
  say:
    'hover[s|ed] {thing:control}': hover Account
- command: set_state
  checked: true
  then: [more_boxes]
  say:
    '(<tick>|<choose>|<click>) [both] [the] [check|tick][ ]boxes (next to|beside|for|of|(in|on|for|of) the rows [<has>]) {thing:control}': tick the checkboxes next to bob
    'put[s] a (tick|check [mark]) (in|on|next to) {thing:control}': put a tick in Active
    '<click> [on] {thing:control} to (tick|check|enable|turn on) it': click Active to tick it
- command: set_state
  checked: false
  then: [more_boxes]
  say:
    '<untick> [both] [the] [check|tick][ ]boxes (next to|beside|for|of) {thing:control}': untick the boxes for bob
    '(remove[s]|clear[s]|take[s]) the (tick|check [mark]) (from|off|on|in|next to) {thing:control}': remove the tick from Active
    '<click> [on] {thing:control} to (untick|uncheck|disable|turn off) it': click Active to untick it
- command: press
  say:
    '<click> [on] {thing:control} {repeats} [(so [that]|to <purpose>) {remark}]': click More twice
- command: press
  then: [other_place, more_presses]
  say:
    '(<click>|focus[es]) [on|in|into|inside] [:] {thing:control}': click Save
    '(confirm[s]|submit[s]|finish[es]|dismiss[es]|close[s]|save[s]) [it|the {noun:aside}] (with|using|via) {thing:control}': confirm with Delete
- also: true
  command: keys
  only_in_a_field: true
  say:
    '(press[es]|hit[s]) {cursor_key}': press End
- reaches_over: true
  needs: [a_deed_in_a_place]
  say:
    'use[s] {thing:in} to {step}': use the bottom bar to switch to Authors
- command: press
  needs: [a_button]
  say:
    'use[s] {thing:control} to <purpose> [{remark}]': use the Export button to download the list
- command: press
  say:
    '(answer[s]|say|<who> says) {quote_thing:control} [(in|on|to) the (<dialog>|question)]': answer "Keep it"
    '(put[s]|place[s]|position[s]|set[s]) [the|your|my] (cursor|caret|focus) (in|into|on|inside) {thing:control}': put the cursor in Name
- command: press
  sorts: true
  say:
    '(sort[s]|order[s]) [[the] {noun:aside}|the {noun:aside} (list|table)] by {thing:control}': sort by Price
- command: sort
  also: true
  say:
    '(sort[s]|order[s]) [[the] {noun:aside}|the {noun:aside} (list|table)] by {thing:control} [in|from] [\(] {sort_order} [order] [\)]': sort by Price descending
- command: export
  say:
    '{exports:verb} [it|them|the {word:aside}] (as|to|in) [a|an] {formats:format} [file|format]': export the list as CSV
    '{exports:verb} [the|a|an] {formats:format} [file]': download the CSV
- command: choose
  filters: true
  say:
    'filter[s] [[the] {noun:aside} [list]] (by|to|on|for) [show] [only] [:] {label:field} (:|=|is|of|equals|[set] to) {thing:entry}': 'filter by status: Open'
    'filter[s] [[the] {noun:aside} [list]] (by|to|on|for) [show] [only] [:] {label:field} {label:entry}': filter by status Open
    'filter[s] [[the] {noun:aside} [list]] (by|to|on|for) [show] [only] [the] {label:entry} [under|for|in] {label:field}': filter by Open status
    'filter[s] [[the] {noun:aside} [list]] (by|to|on|for) [show] [only] [:] {thing:entry} [ones|items|only]': filter to show only the active ones

# Boxes and lists.
- command: set_state
  say:
    '(keep[s]|leave[s]|mark[s]|turn[s]|switch[es]|toggle[s]|flip[s]) {thing:control} [back] [as|to] {ticked} [again]': turn Alerts off
- command: set_state
  verb: complete
  say:
    '(mark[s]|flag[s]) {thing:control} [as] {done}': mark Buy milk as done
- command: set_state
  checked: true
  say:
    '(mark[s]|flag[s]) {thing:in} as [a|an] {thing:control}': mark bob as staff
- command: do
  say:
    '(run[s]|appl(y|ies)|use[s]|perform[s]) the ({action:verb} [{thing:record}] action|action {action:verb} [{thing:record}])': run the delete action
- command: choose
  then: [choices, more_entries]
  say:
    '<choose> [:] [the (option|value)] {thing:entry} (for|from|in|as|under|on|within|with|using) {thing:field}': choose Ireland for Country
    '<choose> {label:field} (:|=|as|to) {thing:entry}': 'select Country: Ireland'
    '<choose> [both] [:] {thing:entry}': select Ireland
    'use[s] the (bulk|batch) action {thing:entry}': use the bulk action "Delete"
    '<choose> {thing:entry} (from|in|on) the (calendar|date picker|wheel|suggestions|suggestion list)': pick Cork from the suggestions
    '(scroll|spin|turn|roll) the [picker] (wheel|picker) [up|down] to {thing:entry}': spin the wheel to Three
- command: choose
  also: true
  needs_whole_label: true
  needs: [no_word_between]
  say:
    '<choose> {label:field} {label:entry}': choose country Ireland
    '<choose> [the] {label:entry} {noun_thing:field}': select the Kitchen category
- command: set_state
  checked: false
  then: [more_boxes]
  say:
    '<untick> [both] {thing:control}': untick Active
- command: do
  say:
    '{checkout:verb} [{thing:record}]': check out
  needs: [no_box]
- command: set_state
  checked: true
  then: [more_boxes]
  say:
    '<tick> [both] {thing:control}': tick Active
- command: set_state
  flips: true
  say:
    '(toggl(e|es|ed|ing)|flip[s]) {thing:control}': toggle Alerts

# Fields.
- command: fill
  say:
    '(<type>|add[s]|append[s]|put[s]) {text} (at|to|on) the [very] {end} of [the [existing|current] <value> (of|in)] {thing:field}': type "!" at the end of Note
    '(<type>|add[s]) {quotation} at the {end}': add "!" at the end
- command: fill
  direction: down
  say:
    'append[s] {text} [(to|in|into|onto) [the [existing|current] <value> (of|in)] {thing:field}]': append "!" to Note
    '<type> {quotation} after the (existing|current) <value> [(of|in) {thing:field}]': type "!" after the existing text
- command: fill
  direction: up
  say:
    'prepend[s] {text} (to|in|into) {thing:field}': 'prepend "Re: " to Subject'
- command: fill
  repeats_password: true
  say:
    '<type> {text} twice (as|for|in|into) {thing:field}': enter "x1" twice as the password
    '<type> {text} <into> {thing:field} twice': type "x1" into Password twice
    '<type> {label:field} {quotation} twice': enter the password "x1" twice
- command: fill
  repeats_last: true
  say:
    '(confirm|repeat|re[ ]type|re[ ]enter) the [new] password|(repeat|re[ ]type|re[ ]enter) it|<type> (it|the [same] password) again': confirm the password
    '((repeat|re[ ]type|re[ ]enter) (it|the [same|new] password)|<type> (it again|the same [password] [again])) <into> {thing:field}': type the same in Confirm password
- command: fill
  clears: true
  say:
    '(leave[s]|keep[s]) {thing:field} (blank|empty)': leave Name blank
    '(delete[s]|remove[s]|erase[s]|clear[s] [out]|wipe[s]) ([all] [the] [existing|current|default] <value>|everything|whatever is) (of|in|from) {thing:field}': delete the text in Note
- command: fill
  say:
    '(<set>) {thing:field} from {text:old} to {text}': change Name from Bob to Rob
    '(<set>) {thing:field} to {text} (instead of|rather than) {text:old}': set Name to Rob instead of Bob
    'replace[s] {text:old} with {text} in {thing:field}': replace Bob with Rob in Name
- command: fill
  needs: [a_place]
  say:
    '(<set>) {thing:field} to {quotation} in {thing:in}': set Title to "Other" in the dialog
    '(<set>) {thing:field} to {figure} in {thing:in}': set Weight to 5 in the dialog
- command: fill
  then: [settings, cells]
  say:
    '<fill> [:] {thing:field} <to> {text}': fill in "Name" with "Ada"
    '<fill> [:] {text} (in|into|for|as) {thing:field}': fill in "18.50" for "Price"
- command: fill
  also: true
  needs_whole_label: true
  needs: [no_preposition]
  then: [settings, values, pairs, guessed]
  say:
    '<fill> [:] {label:field} {text}': fill in name "Ada"
- command: fill
  then: [values, more_fields]
  say:
    '<type> [:] {text} [in] <into> {thing:field}': type Ada into Name
    '<type> {label:field} (as|:|=|with|of) {text}': 'enter Name: Ada'
    'use[s] {text} (as|for) {thing:field}': use Ada as the name
    'use[s] {thing:field} to <type> {text}': use the Name field to type Ada
    'paste[s] <into> {thing:field}': paste into Code
- command: fill
  also: true
  needs_whole_label: true
  then: [values, guessed]
  needs: [no_preposition]
  say:
    '<type> {label:field} {text}': enter username bob
- command: fill
  also: true
  needs: [no_preposition]
  say:
    '(<type>|<fill>) [:] {text}': type Ada
- command: fill
  then: [settings]
  say:
    '<set> [:] [the [existing|current] (<value>|code|query|script) (of|in)|whatever is in] {thing:field} ([back] <to>|into|so [that] it (reads|says)) {text}': set Name to Ada
- command: rename
  say:
    'rename[s] {thing:record} (to|as) {text}': rename Support to Helpdesk
    '(name|call|rename) it {text}': name it Helpdesk
    'give[s] it the (name|title) {text}': give it the name Helpdesk
- command: attach
  say:
    '(attach[es]|upload[s]) [the file] {text} [(<into>|with|using|via) {thing:field}]': attach receipt.pdf to Receipt
- command: fill
  say:
    '(slide[s]|increase[s]|decrease[s]|reduce[s]|raise[s]|lower[s]|bump[s]) {thing:field} [up|down] to {text}': slide Volume to 80
- command: commit
  say:
    '(submit[s]|send[s]) (it|the form|the search)|submit[s]|submitting [it|the form]': submit the form
- command: do
  verb: save
  say:
    'saving [it]': saving
- command: do
  say:
    '{saves:verb} [{thing:record}]': save

- command: free
  say:
    '<who> (want[s]|would like) (to (be|have|become)|<the>) {anything}': I want to be notified

# What leads up to a step, or trails it.
- say:
    '(given|when|then|and|but|once|after) [that] {step}': When I press "Export"
    'that <who> {step}': that I am on the Settings tab
    "(i've|we've) {step}": I've opened Settings
    '<who> [then|now|also|first|just|have|has|can|will|(want[s]|need[s]|would like|tr(y|ies)|attempt[s]|have|has) [you] to] {step}': The user clicks Save
    "(please|kindly|just|simply|(find|locate) and|proceed to|start by|begin by|finish by|attempt to|(can|could|would|will) you|i'd like [you] to|let 's|go ahead and|try to|(be sure|make sure|remember) to) {step}": please click Save
  needs: [an_action]
- command: press
  opens: true
  given: true
  say:
    '(am|is|are) [already|currently] (on|at|in|viewing|looking at) {thing:control}': am on the Settings tab
    "(i'm|we're) [already|currently] (on|at|in|viewing|looking at) {thing:control}": I'm on the Settings tab
- reaches_over: true
  say:
    'back on the {noun:aside} , {step}': Back on the order, click Save
- reaches_over: true
  say:
    '([back] (in|on)|under|for|from|inside|within|into|at|using|via|through|over in) {thing:in} [,|:] {step}': In the dialog, click Cancel
    '<beside> {thing:beside} [,|:] {step}': Next to bob, click Delete
    '(below|beneath|underneath) {thing:under} (,|:) {step}': Below the table, click Next
    'above {thing:above} (,|:) {step}': Above the table, click Export
    '(at|on|in) the {side:aside} [hand side|side|corner] [of <page>] [,] {step}': At the top right, click Help
- reaches_over: true
  needs: [a_gerund]
  say:
    '{aim} by {step}': make him staff by ticking Staff status
- needs: [a_deed_of_hand]
  say:
    'the {noun:aside} {step}': the librarian clicks Save
- reaches_over: true
  say:
    '[in order] to <purpose> [{remark}] , {step}': To see the list, click Cart

# Verbs that are as often words of a name.
- command: search
  weak: true
  needs: [no_leading_preposition]
  say:
    'search[es|ing] [in] {thing:field} for {text}': search the users for bob
    '(search[es|ing] [for]|look[s] up|(do|does|perform[s]|run[s]) a search for) [:] {text} (in|using|with|from) {thing:field}': search for bob in Users
    '(search[es|ing] [for]|look[s] up|(do|does|perform[s]|run[s]) a [quick] search (for|on|with)|search[es] (with|using)|query) [:] {text}': search for bob
    'search[es] for (the|a|an) {noun} [<named>] {text}': search for the user bob
    '(look[s] for|find[s]) {text} (using|with|via|through) the search [box|bar|field]': look for bob using the search bar
    'use[s] the search [box|bar|field] to (find|look (for|up)|search for) {text}': use the search to find bob
- command: commit
  weak: true
  say:
    'search[es]': search
- command: find
  weak: true
  say:
    '(find[s]|locate[s]|look[s] (for|at)|identif(y|ies)|spot[s]) {thing:record}': find bob
- command: press
  opens: true
  expands: true
  weak: true
  then: [more_presses]
  say:
    '(expand[s|ed|ing]|unfold[s]) [:] {thing:control}': expand Servers
- command: press
  opens: true
  weak: true
  then: [more_presses]
  say:
    '<open> [:] {thing:control}': open Users
- command: press
  weak: true
  say:
    'collapse[s] {thing:control}': collapse Details
- command: set_state
  weak: true
  then: [more_boxes]
  say:
    '{switches:verb} {thing:control}': enable Alerts
- command: give
  weak: true
  also: true
  box: active
  say:
    '{activates:verb} {thing:whom}': deactivate bob
- command: give
  weak: true
  box: active
  gives: false
  say:
    '(mark[s]|make[s]|set[s]) {thing:whom} [as|to] inactive': make bob inactive
- command: fill
  weak: true
  clears: true
  say:
    '(clear[s|ing]|empt(y|ies)|erase[s]|wipe[s]|blank[s]) [out] {thing:field}': clear Note
- command: do
  weak: true
  also: true
  verb: clear
  say:
    'clear[s] {thing:record}': clear the filters
- command: create
  weak: true
  noun_is_sure: true
  lists_items: true
  then: [more_names]
  say:
    '(add[s]|create[s]) [the|these] [following|new|{number:aside}] [new] {plural:noun} (<named> [:]|:) {text}': 'add two tasks: Salt'
- command: nothing
  weak: true
  is_a_heading: true
  lists_items: true
  noun_is_sure: true
  then: [listed_names]
  say:
    '(add[s]|create[s]) [the|these] [following|new|{number:aside}] [new] {plural:noun} :': 'add these todos:'
- command: create
  weak: true
  noun_is_sure: true
  then: [attributes, first_attribute]
  say:
    '(add[s]|create[s]|make[s]|ha(s|ve) (added|created)) [a|an|another|the] [new] {noun} (<named> [:]|:) {text} [(to|in|on) (the|my) list]': add a group named Editors
    '(add[s]|create[s]) (a|an) [new] {quotation} {noun}': add a new "Editors" group
    '(add[s]|create[s]) (a|an) [new] {reminder:noun} to {text}': add a task to buy milk
- command: create
  weak: true
  then: [attributes, first_attribute]
  say:
    '(add[s]|create[s]|make[s]) (a|an|another|a new|new) {noun}': add a user
- command: give
  weak: true
  gives: true
  then: [more_given]
  say:
    '{gives:verb} {thing:what} (to|into|in) {thing:whom}': add bob to the Support group
- command: drag
  weak: true
  also: true
  only_if_draggable: true
  say:
    'move[s] {thing:control} (to|into) {thing:to}': move Fix login to Done
- command: fill
  weak: true
  also: true
  then: [values, more_fields]
  say:
    'put[s] [in] {text} <into> {thing:field}': put Ada in Name
- command: create
  weak: true
  also: true
  say:
    'add[s] {text} ((to|in|on) (the|my) [{word:aside}] list|as (a|an) [new] {noun})': add "Milk" to the list
- command: do
  weak: true
  also: true
  only_as_worded: true
  say:
    '{gives:verb} {anything:aside} (to|into|in) {anything:aside}': add to cart in the row with Lamp
- command: give
  weak: true
  gives: false
  say:
    '{takes:verb} {thing:what} from {thing:whom}': remove her from Support
    'take[s] {thing:what} (out of|off) {thing:whom}': take bob out of Support
- command: give
  weak: true
  gives: true
  say:
    '(give[s]|grant[s]) {label:whom} {thing:what}': grant him staff status
    'make[s] {label:whom} [a|an] {noun_thing:what} [user|member]': make bob staff
    '(grant[s]|assign[s]) {thing:what}': grant the "Can view user" permission
- command: give
  weak: true
  gives: false
  say:
    '(revoke[s]|unassign[s]) {thing:what}': revoke the "Can view user" permission
    'remove[s] (his|her|their|its) {thing:what}': remove his email
- command: give
  weak: true
  gives: false
  say:
    "(remove[s]|revoke[s]) {thing:whom} 's {thing:what}": remove bob's email
- command: do
  weak: true
  also: true
  say:
    '{takes:verb} {thing:record}': remove bob
- command: create
  weak: true
  lists_items: true
  noun_is_sure: true
  needs: [capital_text]
  then: [more_names]
  say:
    '(add[s]|create[s]) [{number:aside}] [new] {plural:noun} {text}': add todos Milk
- command: create
  weak: true
  needs: [no_leading_preposition, small_noun]
  then: [attributes, first_attribute, quoted_names]
  say:
    '(add[s]|create[s]) [the|a|an] [new] {noun} {text}': add the note Call back
    '(add[s]|create[s]) [:] {text}': add Pay rent
- command: give
  weak: true
  also: true
  gives: true
  say:
    'add[s] {thing:what}': add the permission "Can view user"
- command: do
  weak: true
  also: true
  verb: add
  say:
    'add[s] {thing:record}': add Trail Mug
- command: move
  operation: reload
  weak: true
  also: true
  say:
    'reload[s] [it]': reload
- command: verify
  unsure: true
  then: [stated, more_sights]
  needs: [no_remark, no_ability]
  say:
    '[given|then|and|but|now] {statement}': Then I should see "Saved"
- command: do
  weak: true
  then: [more_records]
  say:
    '{action:verb} [to] [{thing:record}]': delete bob
- reaches_over: true
  say:
    'before (leaving|continuing|proceeding|going on|moving on|finishing) [{remark}] , {step}': before leaving the page, click Save
    '(first[ly]|second[ly]|next|now|also|there|again) [,] {step}': first click Save
- command: fill
  weak: true
  then: [pairs]
  say:
    'switch[es] {thing:field} to {text}': switch Plan to Team
    '{label:field} (:|=) {text}': 'Name: Ada'
# It takes a model. Knowing so keeps the clause out of the name or the text before it.
- command: free
  say:
    '{word:aside} (it|them|him|her) [{anything}]': promote her to manager
- command: free
  weak: true
  say:
    '{word:aside} <the> [{anything}]': work the total out
    '(tell|ask|report|get|let|try|drag|drop|draw|count|compute|solve|calculate|compare|repeat|do|if|when|unless|until|while|otherwise|because|verify|assert|ensure|make sure|there should|it should) {anything}': count the rows

# What follows "do not".
ban:
- say:
    '(<click>|<tick>|<untick>|<choose>|<set>|<fill>|open[ing]|us(e|ing)|toggl(e|ing)|clear[ing]) [on] {thing:about}': click Pay
    '<type> [anything] (in|into) {thing:about}': type into Name
- say:
    '{action:verb} [anything|it|them|{thing:about}]': delete Ann
- say:
    '{word:verb} [anything|it|them|{thing:about}]': merge the branch
- say:
    '{word:verb} {anything}': merge it unless you must

banned_doing:
- say:
    '(clicking|pressing|tapping|ticking|checking|selecting|choosing|changing|touching|opening|using|filling in|entering) [on] {thing:about}': clicking Save
    '{gerund:verb} [it|anything|{thing:about}]': saving

by_key:
- say:
    '((submit|confirm|save|close|send|undo|redo|copy|cut|paste) [it|that]|select[s] (all [of it|[of] the text]|it all|everything)) (with|using) {chord} [{repeats}] [(in|on) {thing:field}] [to {remark}]': undo it with Ctrl+Z

repeats:
- {times: 1, say: {once: once}}
- {times: 2, say: {twice: twice}}
- {times: 3, say: {thrice: thrice}}
- say:
    '{number:times} times': 3 times

patience:
- say:
    '{number:seconds} <unit>': 45 seconds
    '{number:minutes} (minute[s]|min[s])': 2 minutes
- {minutes: 1, say: {a minute: a minute}}

direction:
- {direction: up, say: {'up[wards]': up}}
- {direction: down, say: {'down[wards]': down}}
- {direction: left, say: {'[to the] left': left}}
- {direction: right, say: {'[to the] right': to the right}}

which_tab:
- {which: newest, say: {'new|newest|newly opened': new}}
- {which: previous, say: {previous: previous}}
- {which: other, say: {other: other}}
- {which: next, say: {next browser: next browser}}
- {nth: 0, say: {original: original}}

landing:
- {say: {'[over|across|up|down] (onto|on to|to|into)|in|on [top of]|over|inside': onto}}
- {direction: up, say: {'[up] [to] [just|right|directly] (above|before|in front of|ahead of)': above}}
- {direction: down, say: {'[down] [to] [just|right|directly] (below|under|beneath|underneath|after|behind)': below}}
- {direction: left, say: {'[to] [the] left of': to the left of}}
- {direction: right, say: {'[to] [the] right of': to the right of}}

end:
- {direction: up, say: {'top|start|beginning': top}}
- {direction: down, say: {'bottom|end': bottom}}

ticked:
- {checked: true, say: {'ticked|checked|on|enabled|selected': 'on'}}
- {checked: false, say: {'unticked|unchecked|off|disabled|unselected|not (ticked|checked)': 'off'}}

done:
- {checked: true, say: {'done|complete[d]|finished': done}}
- {checked: false, say: {'undone|incomplete|active|not (done|complete[d])': not done}}

switches:
- {checked: true, say: {'enabl(e|es|ed|ing)|activate[s]|complete[s]': enable}}
- {checked: false, say: {'disabl(e|es|ed|ing)|deactivate[s]': disable}}

activates:
- {gives: true, say: {'[re]activate[s]': activate}}
- {gives: false, say: {'deactivate[s]': deactivate}}

sort_order:
- {descending: true, say: {'desc[ending]|high[est] to low[est]|z to a|(highest|largest|newest|latest) first': descending}}
- {descending: false, say: {'asc[ending]|low[est] to high[est]|a to z|(lowest|smallest|oldest|earliest) first': ascending}}

cursor_key:
- {chord: Home, say: {home: Home}}
- {chord: End, say: {end: End}}
- {chord: ArrowDown, say: {down: Down}}
- {chord: ArrowUp, say: {up: Up}}

exports: [{say: {'export[s]|download[s]': export}}]
formats: [{say: {'csv|tsv|json|xml|pdf|xls[x]|excel|yaml|zip': CSV}}]
keeps: [{say: {'save[s]|cop(y|ies)': copy}}]
enter: [{chord: Enter, may_be_a_label: false, label: Enter, say: {enter: Enter}}]
signs_in: [{say: {'(log|sign)[s][ ](in|on)': sign in}}]
checkout: [{say: {'check[s][ ](out|in)': check out}}]
saves: [{say: {'save[s]|submit[s]': save}}]
gives: [{say: {'add[s]|grant[s]|assign[s]|give[s]|move[s]|put[s]': add}}]
takes: [{say: {'remove[s]|revoke[s]|unassign[s]': remove}}]
reminder: [{say: {'task|to[ ]do|reminder': task}}]

# Each of these is commonly the label of the button that does it.
action:
- say:
    '(save|submit|send|publish|post|confirm|delete|remove|discard|archive|restore|cancel|close|accept|agree|allow)[s]': delete
    '(decline|reject|approve|continue|proceed|edit|update|change|reset|undo|redo|duplicate|download|export|import)[s]': export
    '(print|share|star|unstar|favo[u]rite|unfavo[u]rite|heart|like|pin|unpin|flag|block|unblock|mute|start|stop|pause|resume|play|run|claim|assign)[s]': pin
    '(subscribe|unsubscribe|register|pay|buy|place|book|reserve|return|forward|connect|disconnect|install|skip|sort)[s]': pay
    '(sync|renew|redeem|resend|revert|escalate|resolve|refund|ship|schedule|reschedule|enroll|join)[s]': sync
    '(generate|suspend|lock|unlock|invite|revoke|reopen|add|create|clear|complete|enable|disable|move|reload|upload)[s]': lock
    '(appl|den|modif|retr|repl|cop|empt)(y|ies)|(finish|dismiss|refresh|go)[es]': apply
    '(log[s]|sign[s])[ ](in|on|out|off|up)|check[s][ ]in': log out

# What "by" may follow. The aim is dropped, but never the record that it names.
aim:
- say:
    '(back[s] out|cancel[s]|decline[s]|close[s]|dismiss[es]|submit[s]|save[s]|confirm[s]|filter[s]|sort[s]|continue[s]|proceed[s]|finish[es]|search[es]|<sign_in>|(log|sign)[s][ ]out) [{remark}]': close the dialog
    '{word:aside} (<it>|(a|an|the|my) [new] {noun:aside}) [{noun:aside}]': make him staff
- say:
    '(make[s]|give[s]|grant[s]) {label:in} {remark}': make bob staff
    '{word:aside} {thing:in}': deactivate bob

account:
- say:
    '[[the] credentials [:]] [<user> <equals>|the] {secret:user} [user]': username ada

# What is seen, with no verb.
sight:
- check: showing
  say:
    '(a|an|the) {part}': an error
- check: control
  needs: [a_control]
  say:
    '{thing:control}': the Save button
- check: text
  needs: [plain_text, not_only]
  say:
    '{seen} [(on|in) <page>]': '"Saved"'
    '{seen} <in> {thing:in}': '"Draft" in the row with bob'

# Clauses with no verb of their own. With `again`, the clause before lends all that these leave out.
stated:
- again: true
  lends: text
  anew: [negated, only]
  say:
    '{quotation} ({is}|{does})': '"Oak chair" is not'
    '[it] [{does}] (<show>|see[s]) {quotation}': does not show "Oak chair"
- again: true
  lends: text
  anew: [negated, only]
  negated: true
  say:
    'not (<show>|see) {quotation}': not see "Oak chair"
- command: verify
  then: [stated, more_sights]
  say:
    '[that] {statement}': the Price is 5
- check: control
  again: true
  lends: places
  anew: [negated, only, text, called, enabled, checked, selected, focused, expanded]
  needs: [a_control]
  say:
    '[it] [{does}] <show> {thing:control}': it should have a Delete button
- again: true
  lends: checked
  anew: [negated]
  mid_sentence: true
  needs: [a_denial]
  say:
    '{thing:control} ({is}|{does})': Email alerts should not
- check: control
  again: true
  anew: [negated, enabled, checked, selected, focused, expanded, match, text]
  lends: control
  say:
    '[{is}] {state}': enabled
appearing:
- {check: text, say: {'the {quotation} <dialog> ({shows}|[has] (appeared|opened)|opens)': the "Leave?" prompt appears}}
- {check: showing, say: {'(a|an|the) {part} ({shows}|[has] (appeared|opened)|opens)': the dialog appears}}
- {check: text, needs: [plain_text, given_text], say: {'{seen} ({shows}|has appeared)|<who> see[s] {seen}': '"Saved" appears'}}
# What a step is said to do: "Clicking Save should show…".
effect:
- {command: verify, check: screen, needs: [a_screen], say: {'[{does}] (show[s]|display[s]|open[s]|(take[s]|redirect[s]|lead[s]|navigate[s]) [me|you|the user] to) {thing:control}': should open the Orders page}}
- {command: verify, then: [stated], say: {'[{does}] (show[s]|display[s]|bring[s] up|open[s]|produce[s]|trigger[s]|result[s] in) {sight}': should show "Saved"}}
letting_go:
- {command: nothing, say: {'<drop> [there]': drop it there}}
lastly:
- {mid_sentence: true, needs: [a_gerund], say: {'before {step}': before saving}}
path:
- {command: press, borrows: true, then: [path], needs: [a_name], say: {'{thing:control}': PDF}}
more_sights:
- {command: verify, check: showing, negated: true, say: {'[with] no {part} [afterwards]': no error}}
- {again: true, borrows: true, lends: text, say: {'{quotation}': '"Oak chair"'}}
- {again: true, lends: text, anew: [negated, only], negated: true, say: {'(not|instead of|rather than) {quotation}': not "Oak chair"}}
- {again: true, lends: text, anew: [text], check: control, needs: [a_control], say: {'(a|an|the|any) {thing:control}': a "Save" button}}
- {again: true, lends: control, joint_only: true, needs: [a_control], say: {'(a|an|the|any) {thing:control}': any "Delete" buttons}}
other_place:
- {again: true, needs: [a_record_elsewhere], say: {'(on|for|in|of|<beside>) {thing:elsewhere}': on Item 5}}
more_presses:
- {again: true, borrows: true, anew: [places], needs: [a_name], say: {'[on] {thing:control}': Profile}}
more_boxes:
- {again: true, borrows: true, needs: [a_name], say: {'{thing:control}': Green}}
more_entries:
- {again: true, borrows: true, needs: [a_name], anew: [field, needs_whole_label], say: {'{thing:entry}': green}}
more_records:
- {again: true, borrows: true, needs: [a_name], lends: record, say: {'{thing:record}': bobby}}
more_given:
- {again: true, say: {'{thing:what} (to|into|in) {thing:whom}': alice to Support}}
more_names:
- {again: true, borrows: true, say: {'{text}': Eggs}}
listed_names:
- {again: true, borrows: true, command: create, say: {'{text}': Buy milk}}
quoted_names:
- {again: true, borrows: true, say: {'{quotation}': '"Eggs"'}}
other_ban:
- {command: forbid, joint_only: true, then: [other_ban, more_bans], say: {'{ban}': delete Ann}}
more_bans:
- {again: true, borrows: true, needs: [a_name], say: {'{thing:about}': Cancel}}
choices:
- {again: true, anew: [field, needs_whole_label], say: {'{thing:entry} (from|in|on) the (calendar|date picker)': 16 May 2031 in the calendar}}
- {again: true, anew: [needs_whole_label], needs: [no_verb], say: {'{thing:entry} (for|from|in|as) {thing:field}': Large for Size}}
values:
- {again: true, anew: [needs_whole_label], lends: field, say: {'{text} (into|in|as|for) {thing:field}': Cork into City}}
- {again: true, needs_whole_label: true, needs: [no_bare_preposition], say: {'{label:field} {quotation}': city "Cork"}}
settings:
- {command: keys, needs: [no_label], again: true, anew: [field, text], say: {'{by_key}': save with Ctrl+S}}
- {again: true, anew: [needs_whole_label], say: {'{label:field} (to|with|as|=|:) {text}': City to Cork}}
- {again: true, anew: [needs_whole_label], say: {'{quotation} (into|in|for) {thing:field}': '"Cork" for "City"'}}
pairs:
- {command: fill, then: [pairs], say: {'{label:field} (:|=) {text}': 'City: Cork'}}
cells:
- command: nothing
  then: [cells]
  say:
    '\| (field|label|key|field name|input) \| (value|text|input|data) \|': '| Field | Value |'
- command: fill
  then: [cells]
  needs: [two_cells]
  say:
    '\| {thing:field} \| {text} \|': '| Name | Jute bag |'
attributes:
- command: fill
  attribute: true
  repeats_password: true
  then: [attributes]
  say:
    '{label:field} (set to|of|is|=|:) {text}': email set to a@b.c
    '{text} as {label:field}': frank as username
- command: fill
  attribute: true
  repeats_password: true
  needs_whole_label: true
  then: [attributes]
  needs: [no_preposition, small_field]
  say:
    '{label:field} {text}': username frank
first_attribute:
- {joint_only: true, say: {'{attributes}': username frank}}
guessed:
- {again: true, needs: [no_preposition, small_field, capital_text], say: {'{label:field} {text}': last name Ng}}
more_fields:
- {again: true, closed: true, lends: field, say: {'into {thing:field}': into Last name}}
- {again: true, borrows: true, closed: true, lends: field, needs: [a_name], say: {'{thing:field}': Last name}}
naming:
- command: nothing
  say:
    '((save|store|remember|keep|record)[s] (it|that|this|the value) (<as>|in|into)|(call|name)[s] it) {name:names_it}': save it as "sku"

# Looked for in every clause that has a word for a password or for signing in.
password:
- say:
    '(with|using|use|and|enter|type|,|\() [<the>] [new|old|current] (pass[word|phrase|code]|pwd|passwd) [confirmation] {secret:password}': with the password hunter2
    '(pass(word|phrase|code)|pwd|passwd) [confirmation] (is|:|=) {secret:password}': password is hunter2
    'password from {secret:old} to {secret:password}': password from old-1 to new-2
    'password [(of|for) {remark}] to {secret:password}': password of bob to new-2
    '{secret:password} (as|for|into|in) [<the>|both] [new] password': hunter2 as the password
    '<sign_in> [{remark}] (as|with) {secret:user} (/|:|password) {secret:password}': log in as ada / hunter2
