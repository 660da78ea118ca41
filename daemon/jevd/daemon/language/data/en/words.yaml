# What English screens say, beside the words of risk.yaml. docs/extending.md says what each list is for.

# `ending>instead`. The first that fits is taken off.
endings: [sses>ss, ss>ss, us>us, is>is, kies>kie, vies>vie, ies>y, xes>x, ches>ch, shes>sh, ings, ing, ied>y, ed, s]
fillers: [a, an, the, to, of, in, "on", at, for, with, and, or, then, my, your, its, it, this, that, is, be, as, by, from,
  into, any]
slight: [a, an, the, my, your, our, this]
# A label may gain these and still do the same.
idle: [now, me, here, changes, change, item, record, entry, row, please, page, button, form, details, dialog, window, new tab,
  request]
# The two answers, where an app or a page asks for a permission in a dialog of its own.
allowing: [allow, allow access, grant, grant access, grant permission]
denying: [deny, "don't allow", do not allow, block]
its: [its]
once_more: [again, once more, a second time]
# By these, a goal and the system's request speak of the same permission.
permission_topics:
  camera: [camera, take pictures]
  microphone: [microphone, record audio]
  location: [location]
  notifications: [notification, notifications]
  contacts: [contacts]
  calendar: [calendar]
  photos: [photos]
# These join the parts of a label, each of which names it.
alternatives: [or]
additions: [and]
# The word after one of these is what the app calls the record in hand: "Edit this recipe".
in_hand: [this]
# With that word, these only say where a control acts: "Discard changes to this recipe".
of_the_one_in_hand: [to this, of this, for this, on this, in this]
kept: [saved, stored]
one_more: [another, new, a new]
assenting: ["yes", ok]
# A control that only leads somewhere may gain these too.
leading: [toggle, view, show, open, see, go, to, all, list, of, more, manage]
# A label that gains one of these does something else.
changing: [all, everything, draft, copy, later, and, as, another, other, new, next, template, default, permanently, forever,
  anyway, only, test, instead, without, not, "no", out, "off", up, un, forgot, add, create, edit, change, reset, clear, undo]
# A field whose label gains one of these asks for somebody else's, or for a second one.
second_of_a_kind: [emergency, secondary, second, alternate, alternative, backup, recovery, additional, other, previous, former,
  manager, parent, guardian, spouse, partner, referrer, recipient, internal]
# Any other word makes a compound with a field's name, which is another field: "Invoice notes" is not Notes.
of_any_field: [more, further, full, complete, work, business, personal, home, contact, mobile, primary, main, preferred, display,
  short, brief, new, current, login, account, user, customer, delivery, shipping, street, total, optional, required, name, number,
  "no", address, code, text, date, time, level, value, amount, file, url, picker, editor, input, field, box, enter, type, write,
  choose, select, pick, add, set, upload, attach, search, find, filter, how many, how much, which, what, goes]
# With one of these, a tick box's label is a sentence about its name.
switching_on: [enable, enabled, allow, accept, agree, receive, get, send, show, use, include, subscribe, activate, mark, require,
  display, make, set, keep, select, toggle, remember, i, me, optional, required]
# After a box's name, one of the first tells of another box. One of the second gives the rest of that name.
narrowing: [for, by, via, from]
completing: [and, of]
# A switch may be labelled with how it stands.
themes: [light, dark]
glossing: [aka, e.g., eg, i.e., such as, like]
what_a_field_holds: [text, value, filter value, content, contents]
suggestions: [suggestion, search suggestion]
cells: [cell]
pages: [page]
file_names: [file name, folder name]
pictures: [chart, graph, map, diagram]
just_added: [new, added, newly added, newly created]
just_opened: [pop-up, popup, popover, inline, edit]
first_tabs: [original page, original tab, original window, main window]
later_tabs: [popup, pop-up, new tab, new browser tab, new window, pop-up window, popup window]
key_noise: [btn, button, field, input, link, id, txt, icon, box, checkbox]
# What people call a record in any app.
record_nouns: [row, item, record, entry, line, card, todo, to-do, task, note, account, profile, user, file, folder, result,
  one, email, e-mail, message, event, page, details, link]
# These hold records, and their names are often in small letters: "the orders table".
containers: [table, database, collection, project, repository, repo, branch, channel, category, bucket, schema, space, workspace]
# In a check, these say that a record is listed.
listing: [list, lists, listed, table]
tables: [table, grid]
# These may stand in what is counted, and leave no row out: "3 matching table rows".
counting: [matching, match, search, table, list, data, visible, remaining, total, option, element, hit]
# What a filter compares by.
operators: [is, is not, contains, does not contain, doesn't contain, equals, equal to, begins with, starts with, ends with, starts, ends,
  exact, like, "=", "!="]
# These call off what was begun. Close and Back may as well come after it is done.
keeping_it: [keep]
calling_off: [cancel, "no", no thanks, never mind, keep, keep it, not now]
# A screen that is called so is whichever one a record has.
record_screens: [detail, details]
# A screen that is called so is one that asks a question.
asking_screens: [confirm, confirmation, delete confirmation]
# What a record bears, beside its name.
tags: [tag, badge, pill, label]
# A column under one of these headings names its row.
naming_columns: [name, full name, display name, title, username, user name, user, login, email, e-mail, email address, id,
  "#", "no", number, sku, code, key, reference, ref, subject, label, file, file name, item, product, order, invoice]
names: [name, title, label]
identifiers: [id, number, code]
parts_of_a_name: [first, last, middle, given, family, phone, zip, postal, post, country]
# A column under a heading with one of these names some other record.
relations: [manager, owner, assignee, assigned, author, by, parent, reports, reviewer, approver, supervisor, lead, contact,
  creator, referrer, related, linked, depends, duplicate, mentor, buddy, backup, deputy, sponsor, boss, replaces, previous]
values: [value, text, number, code, one, id, name]
selecting: [select, toggle, choose, pick, check, mark]
row_selection: [row selection, select row, select this row]
everything: [all]
prompts: [select, choose, please, pick]
repeating: [confirm, confirmation, again, repeat, verify, retype, re-type, re-enter]
pin: [pin, pin code]
users: [user, username, email, e-mail, login, account, phone, mobile]
current: [old, current, existing]
# Fields that take whole sentences.
prose: [note, notes, message, comment, comments, description, subject, title, text, reason, details, body, search, query,
  street, todo, to-do, task, done]
long_texts: [query, message, comment, reply, body, content, description, note, notes]
# What an editor's library calls it, whatever it is for.
editors: [editor, rich text, text editor, editor content, editing area]
# The buttons that save a form, those that send one, and those that end it otherwise.
saving: [save, submit, send, apply, update, create, add, rename, ok, done, post, publish]
# These do the same whether or not their label names what the screen is about. Cancel, Delete and Close do not.
finishing: [approve, submit, save, create, add, book, export, apply]
sending: [save, submit, send, apply, publish, post, confirm, finish, update]
proceeding: [go, run, execute, search, find, continue, next, confirm, log in, login, sign in]
ending: [cancel, discard, continue]
acknowledging: [ok, okay, got it, understood]
asking: [are you sure, do you want, do you really]
# In a question, these stand for the record in hand.
pointing: [this, these, those, the, it, them, selected, following, your, that]
question_words: [are, you, sure, do, want, really, would, like, to, wish, permanently, forever, now, anyway, confirm, please,
  from, and, all, its, of, data, for, good]
refusing: ["no", keep, don't, do not, stay]
indefinite: [a, an, another, some]
the_ticked: [selected, selection, ticked, checked, both]
arrows: [arrow]
moving: [move]
# A box whose label gains one of these means the opposite.
switching_off: [disable, hide, stop, mute, block, turn off, opt out]
owners: [author, owner, created by, posted by]
states_on: ["on", "yes", "true", checked, ticked, enabled]
states_off: ["off", "no", "false", unchecked, unticked, disabled]
more: [more, more options, more actions, actions, options, menu, "⋮", "⋯", "…", "..."]
overflow_keys: [overflow, kebab, ellipsis, more menu, more actions, more options]
exporting: [export, download, save]
of_a_format: [file, format]
table_heads: [header, heading, table header, header row, select all, master]
reopening: [reopen]
only_pictures: [magnifier, magnifying glass, eye, pencil, gear, cog, trash can, bin, funnel, paperclip, plus, hamburger]
undoing: [undo]
sorting: [sort, sorter, order by]
file_buttons: [choose file, choose files, browse]
filter_words: [filter, filters, status]
rights: [rights, access, privileges, flag, status, role]
moves_right: [add, choose, select, assign, move right, right arrow, arrow, ">", "›", "→", "▶"]
moves_left: [remove, unassign, move left, left arrow, "<", "‹", "←", "◀"]
value_marks: [":", is, "=", "#"]

# A prohibition of one of these covers the others.
forbidden_alike:
  save: [save, submit]
  delete: [delete, remove, trash, destroy, erase]
  pay: [pay, payment]
  sign_out: [log out, logout, sign out]
# In a clause that a model follows, these make jevd offer the operation.
asks_for:
  double_tap: [double click, double tap, doubleclick]
  long_press: [long press, long tap, long click, longpress, hold]
  right_click: [right click, secondary click, context menu]
  hover: [hover, hovering, mouse over, mouseover, point at]
  swipe: [swipe, swiping, dismiss]
  drag: [drag, dragging, drop, reorder, rearrange]
  close_tab: [close the tab, close this tab, close the browser tab, close the new tab]
  key: [press enter, hit enter, with enter, enter key, press return, hit return, pressing enter]
held_clicks:
  Control: [ctrl click, control click, hold ctrl, holding ctrl, hold control, holding control]
  Shift: [shift click, hold shift, holding shift]
  Alt: [alt click, hold alt, holding alt]
  Meta: [cmd click, command click, hold cmd, holding cmd]
# What people call the place that asks for files to be dropped on it.
drop_zones: [drop zone, dropzone, drop area, drop, upload area, upload zone, upload box, upload, page]
directions: {left: [left], right: [right], up: [up], down: [down]}

# The same control under another name.
same:
  sign_in: [log in, sign in, log on, sign on]
  sign_out: [log out, logout, sign out, signout, log off, sign off]
  close: [close, x, ×, ✕, ✖, dismiss]
  ok: [ok, okay]
  cancel: [cancel]
  filter: [filter]
  save: [save]
  search: [search, magnifier, magnifying glass]
  delete: [delete, remove, trash, trash can, destroy, bin]
  remove: [remove, unassign, revoke]
  add: [add, new, create, plus, "+"]
  minus: [minus, "-", decrease]
  like: [like, thumb up, thumbs up]
  edit: [edit, change, modify, pencil]
  rename: [rename]
  complete: [complete]
  star: [star, favorite, favourite]
  notifications: [notifications, bell]
  settings: [settings, gear, cog]
  more: [more, more options, more actions, three dots, three dot, 3 dots, vertical dots, dots, meatball, ellipsis, kebab, overflow, "⋮", "⋯", "…", "..."]
  menu: [menu, hamburger, "☰"]
  drawer: [open navigation menu, navigation drawer, side menu, side drawer, app drawer, drawer]
  cart: [cart, shopping cart, basket]
  help: [help, question mark, "?"]
  back: [back]
  download: [download]
  drag: [drag, drop, dragging]
  confirm: [confirm]
  go: [go]
  date: [date]
  time: [time]
  send: [submit, send]
  home: [home, homepage, index]
  active: [active, enabled]
  password: [password]
  user: [user, username]
  email: [email, email address]
  change_password: [change password]
# A sentence may call a record by its kind in another language than the screen does.
record_kinds:
  comment: [comment]
  post: [post, article]
  order: [order]
  product: [product]
  customer: [customer, client]
  invoice: [invoice, bill]
  ticket: [ticket, issue]
  group: [group]
  role: [role]
  category: [category]
  project: [project]
  database: [database]
  book: [book]
  member: [member]
  contact: [contact]
  report: [report]
  document: [document]
  variable: [variable]
# What people call an icon, and what its makers do. These never stand for a label in words.
drawn:
  menu: [menu, hamburger, bars, navicon, three lines]
  gear: [settings, gear, cog, cogs, gears, ⚙]
  dots: [more, three dots, ellipsis, kebab, more vert, more horiz, three dots vertical, dots vertical, ellipsis vertical]
  plus: ["+", plus, add, plus circle, circle plus, add circle, new]
  bin: [trash, trash can, bin, delete, garbage, dustbin]
  magnifier: [magnifier, magnifying glass, search, lookup]
  heart: [heart, like, favorite]
  cross: [x, cross, ×, close, clear, xmark, times]
  tick: [tick, check, check mark, checkmark, done]
  pencil: [pencil, pen, edit, rename, mode edit, square pencil]
  back: [back, back arrow, left arrow, previous, arrow back, chevron left, navigate before, keyboard arrow left]
  next: [next, forward, right arrow, arrow forward, chevron right, navigate next, keyboard arrow right]
  down: [down arrow, arrow downward, arrow drop down, expand more, chevron down, caret, caret down, keyboard arrow down]
  up: [up arrow, arrow upward, arrow drop up, expand less, chevron up, keyboard arrow up]
  person: [profile, account, avatar, person, profile circled]
  info: [i, info, information]
  calendar: [calendar, calendar today, calendar month, date range, event]
  clock: [clock, access time, schedule]
  filter: [filter, funnel, filter list, tune]
  refresh: [refresh, reload, sync, arrow clockwise]
  eye: [eye, visibility, visibility off, remove red eye]
  camera: [camera, photo camera]
  microphone: [microphone, mic]
  plane: [paper plane, paperplane, send]
  play: [play, play arrow]
  paperclip: [paperclip, paper clip, attach, attach file, attachment]
  share: [share, square arrow up]
  sun: [sun, light mode, wb sunny]
  moon: [moon, dark mode]
  palette: [palette, color lens]
# Unlike the rest of `same`, these do not delete.
keeps_the_record: [remove, unassign, revoke, x, ×, ✕, ✖, leave]
