# The words by which a target understands a screen.

# A whole text that says that the app is at work, and how such a text may begin.
busy: [loading, saving, please wait]
screen_busy_openings: [please wait]
# How a verb shows that it is under way. With an ellipsis after it, the text is a busy one: "Uploading 3 files…".
screen_ongoing_endings: [ing]

# Red text with one of these is an error, however short it is.
screen_error_words: [required, invalid]

# How a dropdown's text begins when it only asks for a choice, and so is not its name.
screen_prompts: [select, choose, pick, please, none, "no", not, nothing, any, all, search, type]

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
