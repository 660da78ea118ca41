# What can be said of a screen. The first entry that fits decides.
#
# `{is}` gives "is" and "should be", and their negations. "The order is late" could as well be a remark to a model,
# so a statement of that kind counts only with quotes, with "should", or after "verify" or the like.
statement:
- say:
    '{statement} [,] (<anyhow>)': Active is ticked by default
  needs: [no_open_text]
- check: download
  needs: [a_file_name]
  say:
    '(a|the) (file|download) ({is} downloaded|[{does}] (download[s]|start[s]|complete[s]|finish[es])) [successfully]': a file is downloaded
    '[a|the] [file|download] [named|called] {text:file} [file] {is} downloaded [successfully]': the file "orders.csv" is downloaded
    'the (download|downloaded file) {is} (named|called) {text:file}': the download is named "orders.csv"
    'the (download|downloaded (file|csv)) [[named|called] {text:file}] [{does}] (contain[s]|include[s]) {text}': the download contains "Total"
    '(a|the) [csv|json|xml|text] file {is} downloaded (containing|that contains) {text}': a file is downloaded containing "Total"
- check: url
  match: contains
  say:
    '[the] [current|page|browser] (url|address|path|address bar) [{does}] (contain[s]|include[s]|ha(s|ve)) {text}': the URL contains "orders"
- check: url
  say:
    '<who> {is} (on|at|[re]directed to|taken to) (a|an|the) (url|address|page whose url) {ending} {text}': I am redirected to a URL ending in "/orders"
    '[the] [current|page|browser] (url|address|path) [{does}] {compares} {text}': the URL ends with "/orders"
- check: url
  match: equals
  say:
    '[the] [current|page|browser] (url|path) ({is} [equal to|exactly]|[{does}] (equal[s]|change[s] to|become[s])) {text}': the URL is "/orders"
    '<who> {is} (on|at|<sent>) {address:path}': I should be on /orders
- check: title
  say:
    '[the] (page|window|document|browser|tab|browser tab) title {is} [equal to|exactly] {text}': the page title is "Orders"
    '[the] (page|window|document|browser|tab|browser tab) title [{does}] (equal[s]|read[s]|say[s]|become[s]|change[s] to) {text}': the page title reads "Orders"
    '[the] (page|window|document|browser|tab|browser tab) title [{does}] {compares} {text}': the page title contains "Order"
    'the title of the (page|window|tab) ({is}|[{does}] {compares}) {text}': the title of the page is "Orders"
    '<page> ([{does}] ha(s|ve) [the] title [of]|{is} titled) {text}': the page should have the title "Orders"
- check: title
  or_heading: true
  say:
    'the [screen|app bar] title ({is}|[{does}] {compares}) {text}': the title is "Orders"
- check: text
  is_a_heading_text: true
  say:
    '[the] [page|main] heading ({is}|[{does}] <show>) {quotation}': the page heading reads "Orders"
- check: showing
  say:
    '[a|an|the|any] {part} {shows} [on <page>]': an error message is shown
    '(<who> [{does}] (see[s]|get[s])|there {is}|<page> [{does}] <show>) (a|an|the|any) {part}': I should see an error
    "there 's (a|an|any) {part}": there's a dialog
- check: showing
  negated: true
  say:
    'no {part} {shows} [on <page>]': no error is shown
    '(<who> [{does}] (see[s]|get[s])|there {is}|<page> [{does}] <show>) no {part}': there are no errors
- check: showing
  showing: dialog
  say:
    '[a|the] <dialog> ({is} (open|opened)|[{does}] open[s])': the dialog is open
- check: showing
  showing: dialog
  negated: true
  say:
    '[the] (<dialog>|sheet) ({is} (closed|dismissed)|[{does}] close[s])': the dialog closes
- check: column
  say:
    '[the] {remark} {is} (sorted|ordered) by [the] {thing:control} [,|in|\(] {sorting} [order] [\)]': the table is sorted by Price in descending order
    '[the] {remark} {is} (sorted|ordered) [in] {sorting} [order] by [the] {thing:control}': the rows are sorted ascending by Price
    '{thing:control} {is} [sorted|ordered] [in] {sorting} [order]': the Price column is in ascending order
- check: column
  sorted: ascending
  say:
    '[the] {remark} {is} (sorted|ordered) by [the] {thing:control}': the table is sorted by Price
- check: order
  needs: [plain_text]
  say:
    '{text} ({is} [<shown>]|[{does}] (<appear>|come[s])) (before|above|ahead of) {text:second} [in {thing:in}]': '"A" comes before "B"'
    '<who> [{does}] see[s] {text} (before|above) {text:second}': I should see "A" before "B"
- check: order
  reversed: true
  needs: [plain_text]
  say:
    '{text} ({is} [<shown>]|[{does}] (<appear>|come[s])) (after|below) {text:second} [in {thing:in}]': '"B" is listed after "A"'
    '<who> [{does}] see[s] {text} after {text:second}': I should see "B" after "A"
- check: control
  negated: true
  of_every_row: true
  needs: [a_control]
  say:
    '(no|none of the) <row> [<should>] <show> {thing:control}': no row has a Delete button
- check: text
  negated: true
  of_every_row: true
  say:
    '(no|none of the) <row> [<should>] <show> [the {noun:called}] {quotation}': no row has the status "Draft"
- check: control
  needs: [a_control]
  say:
    '(<who> [{does}] see[s]|there {is}|<page> [{does}] <show>) {amount} {thing:control} [<in> {thing:in}]': there are 4 Delete buttons
    '{amount} {thing:control} {shows} [<in> {thing:in}]': 4 "Edit" links are shown
- check: text
  needs: [plain_text]
  say:
    '{text} {shows} {how_often} [<in> {thing:in}]': '"Draft" appears 2 times'
    '<who> [{does}] see[s] {text} {how_often} [<in> {thing:in}]': I should see "Draft" 2 times
    '(<who> [{does}] see[s]|there {is}) {amount} {quotation} (<row>|labels|badges|tags) [<in> {thing:in}]': I should see two "Draft" rows
- check: rows
  say:
    '(<who> [{does}] see[s]|there {is}|<page> [{does}] <show>) {amount} {noun:counted} [<shown>|left|in total|remaining] [<in> {thing:control}]': I should see 4 products in the table
    '{thing:control} [{does}] <show> {amount} [data|visible] {noun:counted} [in total|in it|left|<shown>]': the list has 3 rows
    '{amount} {noun:counted} ({shows}|{is} (left|returned)) [<in> {thing:control}]': 3 results are shown
    'the (number|count|total number) of {noun:counted} [<in> {thing:control}] ({is}|[{does}] equal[s]) {amount}': the number of rows is 3
    '{thing:control} ({is} (filtered|narrowed) [down] to|[{does}] (return[s]|yield[s])) {amount} {noun:counted}': the list is filtered to 2 rows
    '{amount} {noun:counted} [{does}] match[es]': 2 rows match
    'the <row> count [<in> {thing:control}] ({is}|[{does}] equal[s]) {amount}': the row count is 3
- check: rows
  number: 0
  needs: [a_list]
  say:
    '{thing:control} {is} empty': the table is empty
- check: rows
  number: 0
  say:
    'no [matching] (rows|results|records|items|entries) ({shows}|{is} (left|returned)) [<in> {thing:control}]': no results are displayed
    '({thing:control} [{does}] <show>|there {is}|<who> [{does}] see[s]) no [matching] (rows|results|records|items|entries)': the table has no rows
- check: screen
  say:
    '<who> {is} (on|at|in|viewing|<sent>) {thing:control}': I should be on the Orders page
    '<page> [{does}] (navigate[s]|redirect[s]|switch[es]|go[es]|change[s]|return[s]|(take[s]|bring[s]|send[s]) (me|<who>)) [back] to {thing:control}': the page redirects to the Orders page
    '<who> [{does}] (land[s]|end[s] up|remain[s]|stay[s]) [back] (on|at) {thing:control}': the user lands on the Orders page
    '(to land on|<who> <should> return to) {thing:control}': I should return to the Orders page
    "(i'm|we're) [now|still] (on|at|<sent>) {thing:control}": I'm on the Orders page
- check: screen
  needs: [a_screen]
  say:
    '{thing:control} ({shows}|{is} (open|opened|loaded)|[{does}] (open[s]|load[s]))': the Orders page is displayed
    '<who> [{does}] see[s] {thing:control}': I should see the Orders page
- check: control
  selected: true
  needs: [a_tab]
  say:
    '{thing:control} ({is}|[{does}] (become[s]|remain[s]|stay[s])) (active|open|opened|current|the (active|current|selected|open) (tab|one))': the Orders tab is active
- check: control
  selected: true
  say:
    'the (active|current|selected) tab {is} {thing:control}': the active tab is Orders
- check: control
  enabled: false
  needs: [a_control]
  say:
    "{thing:control} (cannot|can't|can not) be (clicked|pressed|used|edited)|<who> (cannot|can't|should not be able to) (click|press) [on] {thing:control}": the Save button cannot be clicked
- check: control
  needs: [a_row]
  say:
    '{thing:control} {is} {state} <in> {thing:in}': Edit is selected in the row with bob
- check: label
  say:
    '{thing:control} [{does}] ha(s|ve) [the option] {text} (selected|chosen)': the Status dropdown should have "All" selected
    '{text} {is} (selected|chosen) (in|for|from|as) {thing:control}': '"All" is selected in Status'
    '[the] selected (option|value|item) (in|of|for) {thing:control} {is} {text}': the selected option in Status is "All"
- check: control
  say:
    '{thing:control} {is} {state}': Save is disabled
    '{thing:control} [{does}] (become[s]|remain[s]|stay[s]|get[s]|appear[s]) {state}': Save becomes enabled
    '(<who> [{does}] see[s]|there {is}|<page> [{does}] <show>) (a|an|the) {state} {thing:control}': I should see a disabled Save button
- check: control
  needs: [a_place]
  say:
    '{thing:control} {is} {state} <in> {thing:in}': Save is disabled in the dialog
- check: control
  focused: true
  say:
    '{thing:control} [{does}] (ha(s|ve)|get[s]|receive[s]) [the] focus': Name has the focus
- check: label
  say:
    '{thing:control} {is} (empty|blank|cleared)': the Name field is empty
    '{thing:control} [{does}] ha(s|ve) no <value>': Name has no value
    '{thing:control} [{does}] (ha(s|ve)|show[s]|hold[s]|display[s]) [the|a] value [of] {text}': Name has the value "Ada"
    '{thing:control} {is} (set to|[pre]filled [in] with|[pre]populated with|equal to) {text}': Name is set to Ada
    '{thing:control} [{does}] (equal[s]|default[s] to|amount[s] to|come[s] to) {text}': Total equals 4
    '[the] <value> (of|in) {thing:control} ({is}|[{does}] {compares}) {text}': the value of Name is "Ada"
    '{thing:control} value ({is}|[{does}] {compares}) {text}': the Name field value is "Ada"
# Before controls and records, as `the error "Required" next to the Name field` would read as either.
- check: text
  say:
    '{announced} {shows} [(on|in) <page>]': a modal with the text "Delete it?" is shown
    '(<who> [{does}] (see[s]|get[s]|receive[s])|there {is}|<page> [{does}] <show>) {announced} [<shown>] [(on|in) <page>]': I should see a warning "Low stock"
    '{announced} {shows} (<in>|under) {thing:in}': the error "Required" is shown in the dialog
    '{announced} {shows} (<beside>|below|beneath) {thing:beside}': the error "Required" is shown next to the Name field
    '(<who> [{does}] see[s]|there {is}) {announced} [<shown>] (<in>|under) {thing:in}': I should see the error "Required" in the dialog
    '(<who> [{does}] see[s]|there {is}) {announced} [<shown>] (<beside>|below|beneath) {thing:beside}': I should see the error "Required" next to the Name field
    '[a|an|the] {announcement} ([{does}] (<show>|state[s]|confirm[s])|{is}) [:] {quotation}': the error message says "Required"
    '(a|an|the) {announcement} ({shows}|[{does}] open[s]) [,] (<named>|with|stating|asking|containing|:) {quotation}': a dialog opens asking "Delete it?"
- check: text
  needs: [a_field_as_place]
  say:
    '(<who> [{does}] see[s]|there {is}) {quotation} (<beside>|under|below|beneath) {thing:beside}': I should see "Required" under the Name field
- check: control
  negated: true
  needs: [a_control]
  say:
    'no {thing:control} {shows}': no Delete button is shown
    '(<who> [{does}] see[s]|there {is}|<page> [{does}] <show>) no {thing:control}': there is no Delete button
- check: control
  needs: [a_control]
  say:
    '{thing:control} {shows} [on <page>]': the Save button is visible
    '{thing:control} {shows} <in> {thing:in}': the Edit button is shown in the row with bob
    '(<who> [{does}] see[s]|there {is}|<page> [{does}] <show>) {thing:control}': I should see a Save button
- check: control
  needs: [a_control, a_place]
  say:
    '{thing:in} [{does}] <show> {thing:control}': the dialog has a Cancel button
- check: control
  needs: [a_control]
  say:
    '{quote_thing:in} [{does}] ha(s|ve) {thing:control}': '"Ann" has a "Delete" button'
- check: text
  needs: [a_place]
  say:
    "{thing:in} ['s] (title|heading|message|text|content) ({is}|[{does}] <show>) {quotation}": the dialog title is "Confirm"
- check: text
  needs: [a_record]
  say:
    '{thing:of_record} {shows} [(<in>|among) {thing:in}]': the row with bob is gone
    '(<who> [{does}] see[s]|there {is}|<page> [{does}] <show>) {thing:of_record}': there is a row for bob
- check: text
  negated: true
  needs: [a_record]
  say:
    '(<who> [{does}] see[s]|there {is}|<page> [{does}] <show>) no {thing:of_record}': there is no row for bob
- check: text
  match: pattern
  say:
    '<page> [{does}] (<show> [a] [text] matching|match[es]) [the] [pattern|regex|regular expression] {text}': the page shows text matching "Order \d+"
    '<who> [{does}] see[s] [a] [text|message] matching [the] [pattern|regex|regular expression] {text}': I should see text matching "Order \d+"
- check: text
  negated: true
  needs: [plain_text]
  say:
    'no {seen} {shows} [(on|in) <page>]': no "Draft" is shown
    '(<who> [{does}] see[s]|there {is}|<page> [{does}] <show>) no {seen} [(on|in) <page>]': there is no "Draft"
    '(<who> [{does}] see[s]|there {is}) no {seen} <in> {thing:in}': there is no "Draft" in the table
- check: text
  needs: [plain_text]
  say:
    '{seen} {shows} [(on|in) <page>]': a message "Name is required" should be displayed
    '(<who> [{does}] (see[s]|get[s]|find[s])|there {is}|<page> [{does}] <show>) {seen} [<shown>] [(on|in) <page>]': I should see "Saved"
- check: text
  needs: [plain_text]
  also: true
  say:
    '{seen} {shows} (<in>|under) {thing:in}': '"Draft" is shown in the row with bob'
    '{seen} {shows} (below|beneath|underneath) {thing:under}': '"Required" is shown below the Name field'
    '{seen} ({shows}|{is}|[{does}] come[s]) [at|on] [the] {rank} [(in|of) the (list|table|results)]': bob is listed first
    '{seen} {shows} <beside> {thing:beside}': '"Draft" is shown next to bob'
    '(<who> [{does}] (see[s]|find[s])|there {is}) {seen} [<shown>] (<in>|under) {thing:in}': I should see "Draft" within the "Travel mug" row
    '(<who> [{does}] (see[s]|find[s])|there {is}) {seen} [<shown>] <beside> {thing:beside}': I should see "Draft" next to bob
    '<who> [{does}] receive[s] (a|an|the) <message> [<message>] [<named>] {quotation}': I should receive the message "Saved"
    '<who> {is} (shown|told|presented with|notified [with]) {seen}': I am shown "Saved"
    '{seen} {is} (in|on|inside|within|among) {thing:in}': bob is in the list
    '[a|an|the] <message> [<message>] ([{does}] (<show>|state[s]|confirm[s])|{is}) [:] {quotation}': the message says "Required"
    '(a|an|the) (<message> [<message>]|<dialog>) ({shows}|[{does}] open[s]) [,] (<named>|with|stating|asking|containing|:) {quotation}': a message appears saying "Saved"
- check: text
  needs: [plain_text, a_place]
  say:
    '{thing:in} [{does}] <show> {seen}': the table contains "Oak chair"
- check: label
  needs: [capital_text]
  say:
    '{thing:in} [{does}] (ha(s|ve)|show[s]) (a|an|the) {label:control} of {text}': Oak chair has a price of 120.00
- check: label
  say:
    '{thing:control} [{does}] {compares} {text}': the Name field contains "Ada"
    '{thing:control} [{does}] (show[s]|display[s]|say[s]|read[s]|become[s]|change[s] to|update[s] to|(go[es] (up|down)|increase[s]|decrease[s]|drop[s]|rise[s]) to) {text}': Total shows 4
- check: label
  say:
    '{thing:in} [{does}] (ha(s|ve)|show[s]) (a|an|the) {label:control} [of] {quotation}': bob has the status "Draft"
    '{thing:in} [{does}] ha(s|ve) (a|an|the) {label:control} of {text}': bob has a status of open
    '{thing:in} [{does}] (ha(s|ve)|show[s]) [a|an|the] {quotation} [as [its|the]] {noun_thing:control}': bob has "Draft" status
    '{thing:in} [{does}] (ha(s|ve)|show[s]) {text} (in|under) [the|its] {label:control} column': bob has 20 in the Age column
    '{thing:control} {is} [(marked|shown|displayed|listed|flagged) as] {text}': the Price of Oak chair is 120.00
- check: label
  needs: [capital_text]
  say:
    '{thing:in} [{does}] (ha(s|ve)|show[s]) [a|an|the] {noun_thing:control} [set to|as|=|:] {text}': bob has status Draft

is:
- say:
    "(is|are|am|was|were|ha(s|ve) been|get[s]|become[s]) [<now>]": is
- said_to: true
  say:
    '<should> [<now>] (be|become|get|have been) [<now>]': should be
- negated: true
  say:
    "(is|are|am|was|were) [<now>] (not|no longer|never)|isn't|aren't|wasn't|(has|have) not been": is not
- negated: true
  said_to: true
  say:
    '(<should> (not|no longer|never)|<shouldnt>|not to) be': should not be

# Stands before a verb.
does:
- say:
    '<now>|can|do|does|(is|are|am) able to': can
- only: true
  said_to: true
  say:
    '[<should>] [<now>] only': should only
- said_to: true
  say:
    '<should> [<now>] [be able to]': should
- negated: true
  say:
    "(does|do) not|doesn't|don't|no longer|never|(is|are|am) (not able|unable) to": does not
- negated: true
  said_to: true
  say:
    '(<should> (not|no longer|never)|<shouldnt>|not to) [be able to]': should not

shows:
- say:
    '{is} <shown> [successfully|correctly|again|to <who>]': is shown
    '[{does}] <appear> [again]': appears
- negated: true
  say:
    '{is} <gone> [from (<page>|the (list|table))]': is gone
    '[{does}] <vanish> [from (<page>|the (list|table))]': disappears

rank:
- {nth: 0, say: {'first|top': first}}
- {nth: 1, say: {second: second}}
- {nth: 2, say: {third: third}}
- {nth: -1, say: {'last|bottom': last}}
ending:
- {match: ends, say: {'ending (in|with)|[that] ends (in|with)': ending in}}
- {match: contains, say: {'containing|with|[that] contains': containing}}
compares:
- {match: contains, say: {'contain[s]|include[s]': contains}}
- {match: starts, say: {'(start[s]|begin[s]) with': starts with}}
- {match: ends, say: {'end[s] (with|in)': ends with}}
- {match: pattern, say: {'match[es] [the] [pattern|regex|regular expression]': matches}}

state:
- {enabled: true, say: {'enabled|clickable|editable': enabled}}
- {enabled: false, say: {'disabled|gr(e|a)y[ed] [out]|unclickable|dimmed|in a disabled state': greyed out}}
- {checked: true, say: {'checked|ticked|[turned|switched|toggled] on|marked': checked}}
- {checked: false, say: {'unchecked|unticked|[turned|switched|toggled] off|unmarked': unchecked}}
- {selected: true, say: {'selected|highlighted|chosen|pressed|the (active|current|selected) (tab|one)': selected}}
- {selected: false, say: {'(un|de)[ ]selected': unselected}}
- {focused: true, say: {'focus[s]ed|in focus': focused}}
- {expanded: true, say: {expanded: expanded}}
- {expanded: false, say: {collapsed: collapsed}}

part:
- {showing: error, say: {'[validation] error[s] [message[s]]|validation message[s]': error message}}
- {showing: status, say: {'(success|confirmation) (message|notice|banner|toast|notification)|(toast|snack[ ]bar) [message]': success message}}
- {showing: busy, say: {'[loading] (spinner|indicator)|loader|progress bar': spinner}}
- {showing: dialog, say: {'[delete|deletion] <dialog>': confirmation dialog}}

sorting:
- {sorted: ascending, say: {'ascending|asc|increasing|alphabetical[ly]|[from] low[est] to high[est]|[from] a [to] z|(lowest|smallest|cheapest|oldest|earliest) first|[from] (smallest|oldest) to (largest|newest)': ascending}}
- {sorted: descending, say: {'descending|desc|decreasing|[from] high[est] to low[est]|[from] z [to] a|(highest|largest|newest|latest) first|[from] (largest|newest) to (smallest|oldest)': high to low}}

amount:
- say:
    '[exactly|only|just|a total of|all|precisely] {number}': exactly 3
- {number: 1, say: {'[only|just] a single': a single}}
- {bound: at_least, say: {'(at least|no (fewer|less) than) {number}': at least 3}}
- {bound: at_most, say: {'(at most|no more than|up to) {number}': at most 3}}
- {bound: more_than, say: {'(more than|over|greater than) {number}': more than 3}}
- {bound: fewer_than, say: {'(fewer|less) than {number}': fewer than 3}}

how_often:
- {say: {'{amount} time[s]': 2 times}}
- {number: 1, say: {'[exactly|only|just] once': once}}
- {number: 2, say: {'[exactly|only|just] twice': twice}}
- {number: 1, bound: at_least, say: {'at least once': at least once}}

# What a text is said to be, where a screen can show that it is not.
announcement:
- {in_a_dialog: true, say: {'[confirmation|confirm|warning|alert|modal] (dialog[ue] [box|window]|pop[ ]up [window]|modal [window])|(bottom|action|modal) sheet': dialog}}
- {message: error, say: {'[validation] error [message|text|notice|notification|toast|banner|alert]|validation message': error message}}
- {message: warning, say: {'warning [message|text|notice|notification|toast|banner]': warning}}
- {message: status, say: {'success (message|text|notice|notification|toast|banner|alert)': success message}}
announced:
- {only: true, say: {'(only|just) {announced}': only the error "Required"}}
- say:
    '[a|an|the] {announcement} [<named>|of|containing|with [the message]|stating|asking|showing|like|that (contains|reads|states)|:|,] {quotation}': the error "Required"
    '[a|an|the] {quotation} {announcement}': the "Required" error

seen:
- {only: true, say: {'(only|just) {seen}': only "Oak chair"}}
- {say: {'both {quotation}': both "Oak chair"}}
- is_a_heading_text: true
  say:
    '[a|an|the] [page|section] heading [<named>|of|:] {quotation}|[a|an|the] {quotation} heading': the "Orders" heading
- {say: {'{announced}': the error "Required"}}
- say:
    '[a|an|the] <message> [<message>] [<named>|of|containing|with|stating|showing|like|that (contains|reads|states)|:|,] {quotation}': a message "Required"
    '[a|an|the] {quotation} [<message> [<message>]|<row>|{noun:aside}]': the "Saved" message
    '[<the>] [new] {noun:called} [<named>|for|with|containing] {quotation}': the product "Oak chair"
    "the {word:aside} 's {word:aside} {quotation}": the author's name "Ada"
- say:
    '[the] (text|message|heading|word|title|label) [:] {words_seen}': the text Saved
    '(a|an|the) {words_seen} (<message>|section|panel|form|<dialog>|table|column|row)': the Saved message
    '{words_seen}': Oak chair
- needs: [capital_text]
  also: true
  say:
    'the {words_seen}': the Oak chair
