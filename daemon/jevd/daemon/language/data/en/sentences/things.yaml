# How a control, a record or a place is named. Every pattern that fits gives a reading.
thing:
- say:
    '{head}': the Save button
    '{head} <in> {thing:in}': Delete in the row with bob
    '{head} [that is|which is] [located|shown|displayed|found] (<beside>|by) {thing:beside}': Edit next to Chen Wei
    '{head} (that is|which is|located|shown|displayed|found) <in> {thing:in}': Help located in the header
    '{head} [that is|which is|located] (under|below|beneath|underneath) {thing:under}': Next under the table
    '{head} [that is|which is|located] above {thing:above}': Export above the table
    "{thing:in} 's {head}": bob's email
    '{head} [located] (at|on|in) the {side} [(hand side|side|corner|part|area)] [of {thing:in}]': Help at the top right of the page
    '[<the>] [<look>] {kind} (<in>|at the {side} of) {thing:in} <named> {name}': the button in the form that says Book
    '{head} (up top|up there|down below|on top|in the corner)': Help up top
    '{head} (below|above|again|once more|instead|only|too|as well|here|there|first|once)': Save again
    '{head} (again|once more) <in> {thing:in}': Publish again in the panel
    '(only|just) {thing}': only Save
    '{head} \({remark}\)': bob (not bobby)
    '{head} \({quote:aside}\)': the bell icon ("Alerts")
    '{head} (with|showing) (a|an|the) {remark} (icon|symbol|arrow|background|border|outline)': the Save button with a disk icon
    '{head} (that|which) (appears|opens|shows up|is shown|is displayed|pops up|comes up)': the dialog that appears
    '{thing} [in order] to <purpose> [{remark}]': Export to download the list
    '{thing} [in order] to <alters> {thing:for}': Delete to remove "bob"
    '{thing} [in order] to (open|see|show|view|go to|reach|get to|display) [the] {quote:aside} [{remark}]': Cart to open the "Checkout" page
    '{thing} (so that|so) (i|we|you|it|the|they|he|she) {remark}': Next so that you see more
- kind: it
  say:
    '<it> [again|once more|a second time]|he|she|they': it

head:
- say:
    '{name}': Save
    '<the> {name}': the Save
    '[<the>] [{order}] [<look>] {name} {kind}': the second Delete button
    '[<the>] [{order}] [<look>] {kind} (<named> [:]|:|that shows) {name}': the button named Export
    '[<the>] [{order}] [<look>] {kind}': the 2nd textbox
    '[the] [{name}] {kinds}': Delete buttons
    '[<the>] [{order}] {kind} (with|showing) [the|a|an] {name} (icon|symbol)': the button with the trash icon
    '[<the>] {quote:name} {noun:aside} {kind}': the "More" dots button
    '[<the>] <look> {quote:name}': the blue "Save"
    '[<the>] {name} (shaped|looking) {kind}': the bell shaped icon
    '[<the>] {kind} (shaped like|that looks like|in the shape of) [a|an] {name}': the icon that looks like a bell
    '[<the>] {kind} (that|which) {plural:name} [(<the>|all) {noun:aside}]': the button that refreshes the list
    '[<the>] {kind} [used] to {word:name} [(<the>|all) {noun:aside}]': the button to refresh the list
    '[<the>] {kind} (for|of) [the] {name}': the checkbox for Active
    '\[{name}\] [{kind}]': '[Save] button'
    '[the] (text|label|word[s]) {quote:name}': the text "Help"
    '**{name}** [{kind}]': '**Save**'
    'the {day:name}': the 15th
- is_doubtful: true
  say:
    '[<the>] [{order}] [<look>] {kind} {name}': the button Export
    '[the] {order} {name}': the second Delete
    '[the] {side} [<look>] {name} {kind}': the top Save button
- kind: row
  say:
    '[the] {order} {noun}': the ninth product
    '[<the>] (row|line|item|result) [number|no.] {number:position}': row 2
    '[<the>] [{order}] (<row>|{noun}) (where|whose|in which) [the] {name:column} (is|equals|=|reads|says) {name}': the row where Status is Draft
    '[<the>] [{order}] (<row>|{noun}) (with|having|that has) [the|a|an] {name:column} [of|=|:|set to] {name}': the row with SKU MUG-210
    '[<the>] [{order}] (<row>|{noun}) (with|having|that has) {name} (in|as|under) [the|its] {name:column} [column]': the row with Draft in the Status column
    '[<the>] [{order}] <row> <has> [the (text|value)] {thing:holding}': the row with bob
    '[<the>] [{order}] <row> <has> {thing:holding} (and|,) {thing:holding}': the row with Chen Wei and Finance
    '[<the>] [{order}] {noun} (with|containing) {thing:holding}': the user with "bob@example.com"
    '[<the>] [{order}] <row> (where|in which) {name} (is <shown>|<appear>)': the row where bob is listed
    '[<the>] [{order}] (<row>|{noun}) (that|which) is [marked [as]] {thing:holding}': the order that is Overdue
    'the (new|newly added) {name} (row|line)': the new Owner row
    '[the] same (row|line) as {name}': the same row as bob
    "[the] {name} 's (row|card|line)": bob's row
    '[<the>] {name} {noun} (row|card|line)': the Oak chair product row
- kind: row
  nth: 0
  say:
    '(a|an|any) <row>': any row
- noun_leads: true
  say:
    '[<the>] [{order}] [new|existing] {noun} [:] {name}': the user bob
- noun_is_sure: true
  say:
    '[<the>] [{order}] [new|existing] {noun} (<named>|number|whose (name|user[ ]name|title) is) [:] {name}': the group named Support
    'the {noun} [written|posted] by {name}': the comment by Ada
- say:
    '[<the>] {noun} (by|from) {name}': the email from Ada
    '[<the>] {name} {noun}': the Support group
- is_owned: true
  say:
    "{name} 's {noun}": bob's order
    '[<the>] {noun} (for|of|belonging to) {name}': the order for bob
- noun: record
  say:
    "{name} 's (account|profile|record|entry|details|page)": Maria's account
- every: true
  say:
    '(both|all|each|every|the two) [of] [the] {name} {kinds}': both password fields
    '(both|all|the two) [of] [the] {kinds}': all checkboxes
    '(each|every) [{name}] {kind}': every Delete button
- every: true
  kind: row
  say:
    '(all|both|every|each) [of] [the] {noun}': all groups
    '(all|everything|both) [of them]': both
- {every: true, kind: row, nth: 0, say: {'[the] (first|top) {number} (<row>|{noun})': the first two rows}}
- {every: true, kind: row, nth: -1, say: {'[the] (last|bottom) {number} (<row>|{noun})': the last 3 items}}
- kind: screen
  say:
    '<page>': the page

order:
- say:
    '{number:position}': 2nd
- {nth: 0, say: {'first|top|topmost|upper': first}}
- {nth: 1, say: {second: second}}
- {nth: 2, say: {third: third}}
- {nth: 3, say: {fourth: fourth}}
- {nth: 4, say: {fifth: fifth}}
- {nth: 5, say: {sixth: sixth}}
- {nth: 6, say: {seventh: seventh}}
- {nth: 7, say: {eighth: eighth}}
- {nth: 8, say: {ninth: ninth}}
- {nth: 9, say: {tenth: tenth}}
- {nth: -1, say: {'last|final|bottom|bottommost': last}}
- {nth: -2, say: {'(second|next) [to] last|penultimate': second to last}}

side:
- {side: top, say: {'top|upper|very top': top}}
- {side: bottom, say: {'bottom|lower|very bottom|end': bottom}}
- {side: left, say: {'[far] left': left}}
- {side: right, say: {'[far] right': right}}
- {side: top left, say: {'(top|upper) left': top-left}}
- {side: top right, say: {'(top|upper) right': upper right}}
- {side: bottom left, say: {'(bottom|lower) left': bottom left}}
- {side: bottom right, say: {'(bottom|lower) right': bottom right}}

kind:
- {kind: radio, say: {'radio [button|option]': radio button}}
- {kind: checkbox, say: {'(check|tick|selection)[ ]box|(row|selection) check[ ]box|switch|toggle [switch|button]|flag|setting': checkbox}}
- {kind: box, say: {box: box}}
- {kind: textarea, say: {'text[ ]area|[code|text] editor': textarea}}
- {kind: control, say: {'control|widget|element': element}}
- {kind: textfield, say: {'[input|text|form|entry] (field|input [box])|[input] (text|edit)[ ]box|text input|bar|slider|spinner|date picker': text field}}
- {kind: dropdown, say: {'drop[ ]down [list|menu|box|field]|select [box|list|field|menu]|selector|combo[ ]box|picker|list[ ]box': drop-down list}}
- {kind: button, say: {'[push] button|btn|cta': button}}
- {kind: icon, say: {'icon [button]|(arrow|chevron) [icon|button]|symbol|sign|image|logo|avatar|[drag] handle|grip': icon}}
- {kind: link, say: {'[hyper]link|text link|anchor': link}}
- {kind: tab, say: {'tab [button]': tab}}
- {kind: suggestion, say: {'[search] suggestion': suggestion}}
- {kind: option, say: {'option|choice|format|(menu|nav|navigation) (item|entry|option|link)|chip|action|command': menu item}}
- {kind: menu, say: {'[sub|drop[ ]down|context|overflow|pop[ ]up] menu|submenu|suggestions|(suggestion[s]|autocomplete) list': menu}}
- {kind: column, say: {'column [head|header|heading|title]|(table|sort) header': column header}}
- {kind: section, say: {'section|panel|pane|accordion|area|block|region|group|fieldset|heading|filter': section}}
- {kind: screen, say: {'page|screen|view|overview|module': page}}
- {kind: list, say: {'[data|results] (list|table|grid|tree [view])|listing|[search] results': table}}
- {kind: form, say: {form: form}}
- {kind: dialog, say: {'<dialog>': confirmation dialog}}
- {kind: row, say: {'<row>|tile': row}}
- {kind: header, say: {'[page|site|top] header [bar]|(top|app|title) bar|banner': header}}
- {kind: footer, say: {'[page|site] footer': footer}}
- {kind: sidebar, say: {'[left|right|filter] [hand] (side[ ]bar|side panel|side menu|side nav[igation]|drawer)|(left|right) [hand] [side] (panel|pane|menu|nav|navigation|[navigation] tree)|lhs|rhs': left sidebar}}
- {kind: dialog, also: true, say: {drawer: drawer}}
- {kind: navigation, say: {'[main|top|left|bottom] (nav|navigation)[ ][bar|menu|panel]|[bottom] (menu|tab)[ ]bar|bottom (bar|tabs)|breadcrumb[s]|(pagination|paginator|pager) [bar|controls]': navigation bar}}
- {kind: toolbar, say: {'(tool|action[s]|button)[ ]bar|bar': toolbar}}

kinds:
- {kind: checkbox, say: {'[check|tick][ ]boxes|switches|toggles': checkboxes}}
- {kind: textfield, say: {'[input|text] (fields|inputs)|text[ ]boxes': fields}}
- {kind: button, say: {buttons: buttons}}
- {kind: link, say: {links: links}}

# What is typed, or looked for. The first entry that fits decides.
text:
- empty: true
  say:
    'blank|empty|nothing|an empty (string|value)': blank
- is_a_variable: true
  say:
    '[the] [value of [the]] variable {name:recalls}': the variable sku
    '[the] (saved|stored) value {quote:recalls}': the stored value "sku"
- say:
    '(it|that|this)': it
    '(the|that|this) (saved|stored|remembered|copied|noted|captured|recorded|extracted|same) (value|text|one)': the copied value
    '[the] (saved|stored|remembered|copied|noted|captured|recorded|extracted) [value|variable|text] [of|in|from] {name:recalls}': the saved sku
    '[the] value of [the] {name:recalls}': the value of sku
    '(that|this) [{word:aside}] {word:recalls}': that code
    '[the] {noun:recalls} [that] <who> [just] (copied|noted|saved|remembered|captured|stored) [earlier|before|above]': the code you copied
- say:
    '{quotation}': '"Ada"'
    '[the|a] [following|exact] (text|value|word[s]|number|string|phrase|keyword|term|query) [:] {quotation}': the text "Ada"
    '(the|a|an) [new|valid|invalid|wrong] {noun} [of|like|such as|:] {quotation}': the code "X1"
    '(a|an|some|any) {remark} \( (e.g|i.e|eg|for example|such as|like) [.] [,|:] ({quotation}|{words}) \)': a valid email (e.g. a@b.c)
- say:
    '{words}': Ada Lovelace
