# The words by which a text of a model's goal finds its field.

# Each is compared as its key, in which `_` is a space.
topics:
  email: [e-mail, mail]
  user: [user name, username, user id, userid, log in, login, log in name, login name]
  password: [pass phrase, passphrase, pass word, passwd, pass, pwd, pw]
  postcode: [post code, postal code, zip code, zipcode, zip]
  phone: [telephone, mobile, tel]
  first_name: [given name, forename, firstname]
  last_name: [family name, surname, lastname]
  city: [town]
  quantity: [qty]
  url: [website, web site, homepage]
  current: [old, existing]
  search: [query, find, look up]
no_topic: [field, box, textbox, input, textarea, enter, please, required, optional, here, our, us]
# These end a label without being what it asks for: an "Order number" is an order.
qualifiers: [number, "no", code, id, address, line, text, value, again, confirm, confirmation, repeat, retype]
# What a label asks for stands before the first of these, and on both sides of the second.
label_tails: [of, for, to, "on", in]
label_joints: [or, and]
# A text for one of a group is not for another.
opposites: {name: [first, middle, last], age: [new, current], time: [start, end], size: [min, max], address: [billing, shipping]}
kinds_of_secret: [password, pin, key, token, cvv, cvc, card, otp]
# The label of a secret's field may have these beside the secret's own words.
beside_a_secret: [account, new, current, verify]
# The writer makes nothing up for these, nor for a password.
credentials: [pass word, pin, otp, 2fa, mfa, token, secret, cvv, cvc, iban, ssn, username, user name, userid, user id, login,
  api key, access key, licence key, license key, private key, credit card, card number, card no, account number, account no,
  routing number, routing no, security number, security no, passport number, passport no, verification code, security code,
  access code, one time code, recovery code, authentication code, confirmation code, sms code]
# A key made of these alone says what kind of thing a control is, and not what it is for.
empty_keys: [a, b, btn, button, control, el, element, field, icon, id, input, item, key, link, r, row, text, tile, widget]

# The words right before a text that say what it is,
cues:
  account: [sign in as, sign on as, log in as, log on as, login as, signin as, sign in as user, log in as user, login as user]
  sign_in: [sign in with, sign on with, log in with, log on with, login with, signin with]
  name: [called, named, titled, labelled, labeled]
  search: [search for, look up]
  sought: [find]
  message: [saying, that says]
  typed: [type, enter, input, write, paste]
  from: [from]
  to: [to]
  control: [click, click on, tap, tap on, press, hit, tick, untick, toggle, hover over]
# and the fields that it then suits. The last three come from steps that were read.
cued_fields:
  account: [user, email, account]
  sign_in: [user, email, account]
  name: [name, title, label]
  search: [search, filter]
  sought: [search, filter]
  message: [message, comment, note, body]
  from: [from, origin, departure, start]
  to: [to, destination, recipient, end]
  password: [password]
  old_password: [current password]
  new_password: [new password]

# These type only where the screen has that very field: "put the lamp in the cart" does not.
placing: [put, puts, insert, inserts]

# In a sentence that no pattern reads:
phrase_joints: [and, then, but]
name_ends: [with, for, in, into, at, "on", to, from, under, using, who, which, that, so, because]
# A text that begins so is described and not given.
determiners: [the, a, an, my, your, some, one, it, something, any]
# The rest of the phrase is no part of the text, and after the other two none of it is typed.
leading_away: [in the, in my, in your, on the, on my, on your, under the, from the, from my, for the, for my, using the]
in_place_of: [instead of, rather than]
ruling_out: [not, never]
# Where a phrase says to type, the field follows one of these.
into_a_field: [into, in, as, for]
only_into_a_field: [into]
# A label and its value may follow one of the first, unless one of the second does: "with city paris".
before_a_pair: [with, using, and]
step_verbs: [click, tap, press, hit, tick, untick, toggle, hover, type, enter, input, write, paste, set, change, update, rename,
  edit, replace, fill, open, go, choose, select, pick, check, save, submit, add, turn, scroll, switch, put]
