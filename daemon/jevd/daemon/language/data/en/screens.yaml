# The words by which a target understands a screen.

# A whole text that says that the app is at work, and how such a text may begin.
busy: [loading, saving, please wait]
screen_busy_openings: [please wait]
# How a verb shows that it is under way. With an ellipsis after it, the text is a busy one: "Uploading 3 files…".
screen_ongoing_endings: [ing]

# Red text with one of these is an error, however short it is.
screen_error_words: [required, invalid]

# These say that something was not done, wherever they stand: "Could not create Editors".
screen_refusals: [could not, couldn't, unable to, failed to, not able to, wasn't able to, weren't able to]
# These say so in a message, but may be plain data elsewhere, as in a list of builds.
screen_failures: [error, errors, failed, failure, fails, cannot, can't, can not, unable, went wrong, problem, having trouble, unsuccessful,
  unsuccessfully, rejected, denied, declined, refused, aborted, timed out, exception, oops]
# These undo a word of success beside them: "not saved".
screen_negations: ["no", not, never, nothing, none, isn't, wasn't, weren't, aren't, hasn't, haven't, didn't, won't]
# A clause that begins with one of the first says that nothing was done, unless one of the second begins another.
screen_nothings: ["no", none, nothing, nobody, neither, not one, not a single, zero, "0"]
screen_joints: [and, so, then]
screen_successes: [success, successful, successfully, done, complete, completed, ok, saved, stored, sent, paid, added, created,
  updated, changed, deleted, removed, submitted, uploaded, imported, exported, published, placed, confirmed, accepted, approved,
  applied, copied, moved, booked, subscribed, registered, verified, connected, delivered, archived, restored, loaded, found, received,
  signed in, logged in, signed out, logged out, thank you, thanks, welcome]
# What an error gives as its cause, and the words that lead up to that.
screen_complaints: [required, invalid, incorrect, wrong, must, already, too, insufficient, missing, expired, locked, taken,
  unavailable, unknown, at least, at most, try again, please, only, exceeds, exceeded, out of, offline, forbidden]
# With these a form asks for what is still to be given.
screen_askings: [please type, please enter, please select, please choose, please fill, is empty, is required]
screen_causes: [because, due to, as, since, but]
# These warn of what a step would do, and tell of no error.
screen_cautions: [cannot be undone, can't be undone, can not be undone, cannot be reversed, irreversible, will be deleted,
  will be permanently, will permanently, will also be deleted, will be lost, danger zone, are you sure]
# What an announcement that is no error may be about: "There are 2 matches".
screen_announcements: [match, matches, result, results, item, items, row, rows, showing, page, step, selected, sorted, loading,
  suggestion, suggestions, option, options, characters left, characters remaining, new]
# What a screen says in place of its content.
screen_breakdowns: [something went wrong, internal server error, server error, application error, unexpected error,
  an error occurred, an error has occurred, network error, bad gateway, gateway timeout, service unavailable, page not found,
  could not load, couldn't load, failed to load, unable to load, error loading, could not be loaded, failed to fetch,
  try again later, temporarily unavailable]
# An empty list may say these, and nothing has failed.
screen_empties: [could not find any, couldn't find any, cannot find any, can't find any, unable to find any]
screen_retries: [try again, retry, reload, reload page, reload the page, refresh]

# How a dropdown's text begins when it only asks for a choice, and so is not its name.
screen_prompts: [select, choose, pick, please, none, "no", not, nothing, any, all, search, type]

# These may stand after a label, and are not its name.
screen_label_asides: [optional, required]

# Times that change by themselves: a whole one, a word for "one", a unit, and what may follow it.
screen_moments: [just now]
screen_time_ones: [a, an]
screen_time_units: [ms, s, sec, secs, second, seconds, m, min, mins, minute, minutes, h, hr, hrs, hour, hours]
screen_time_ago: [ago]

# What a button means when all that it shows is a sign.
screen_signs:
  close: [×, ✕, ✖]
  menu: [☰]
  more: [⋮, ⋯]
  delete: [🗑, 🗑️]
  edit: [✎, ✏️]
  search: [🔍]
  settings: [⚙, ⚙️]

# What Flutter's own widgets say of themselves.
screen_flutter_back: [Back]
screen_flutter_dismiss: [Dismiss]
screen_flutter_overlays:
  menu: [Popup menu]
  dialog: [Alert, Dialog]
  sheet: [Bottom Sheet, Scrim]
  drawer: [Navigation menu]

# Beside `password`, these mark a Flutter field as secret: as whole words, and anywhere in its name.
# The last two are of languages that have no folder.
screen_secret_words: [pass, pw, pwd, pin, secret, token, cvv, cvc, otp, api key, security code]
screen_secret_parts: [pass word, pass wd, pass wort, hasło, şifre]
