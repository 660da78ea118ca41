# What a label says of its risk. Every language has the same lists, and `language/risk_words.py` reads them.
# `show …` must start the label, `… add` must end it, and `place … order` may have a few words between.
# Any other entry counts anywhere in a label if it writes, and only as the whole label if it does not.

# These commit wherever they stand, even on a link.
destructive: [
  delete, remove, destroy, erase, discard, purge, wipe, revoke, deactivate, unsubscribe, terminate, uninstall, pay, buy,
  purchase, place … order, cancel … order, cancel … subscription, cancel … booking, cancel … reservation,
  cancel … account, cancel … plan, cancel … membership, cancel … payment, cancel … appointment, end … subscription,
  end … membership, close … account, move … to trash, move … to bin, move … to the trash, move … to the bin,
  empty … trash, empty … bin, drop … table, drop … database, truncate, factory reset,
]
# These commit on a button. On a link they mostly lead to a form.
committing: [
  save, submit, send, resend, confirm, publish, unpublish, post, apply, create, update, rename, book, reserve, transfer,
  approve, reject, accept, agree, allow, deny, archive, unarchive, subscribe, register, sign up, signup, invite, claim,
  stop, empty, clear, reset, refund, donate, redeem, checkout, check out, order now, reorder, complete, finish,
  add … to, … add, merge, deploy, redeploy, ban, unban, unblock, suspend, withdraw, overwrite, restore, revert, rollback,
  roll back, enable, disable, activate, install, restart, reboot, shut down, execute, assign, unassign, authorize,
  authorise, renew, upgrade, downgrade, unfollow, unlink, disconnect, enroll, enrol, join, regenerate, mark … as,
  turn on, turn off, block …, drop …, kick …, kill …, leave …, lock …, unlock …, move …, duplicate …, import …,
  upload …, commit …, push …, run …, sell …, bid …, vote …, follow …, grant …, void …, charge …, deposit …, resolve …,
  reopen …, replace …, promote …, demote …, flush …, abort …, undo …,
]
# These mostly open a form. On the button of a form they commit, though the form looks like one to sign in.
altering: [change, set, add]
# Names of things, in which a word of the lists above is no verb.
nouns: [
  post history, purchase history, transfer history, update history, refund history, deploy history, merge history,
  purchase orders, purchase order, purchase details, post details, book details, transfer details, refund policy,
  address book, merge requests, pay slips, pay stubs,
]
harmless: [
  show …, view …, see …, preview …, expand …, collapse …, browse …, go to …, back to …, learn more …,
  read more …, more about …, sort by …, zoom …, scroll …, download …, edit, open, hide, hide details, hide password, help, get help,
  about, about us, settings, preferences, options, menu, open menu, close menu, main menu, toggle menu,
  toggle navigation, open navigation menu, navigation, actions, more, more options, more actions, more info, load more,
  less, details, info, information, overview, home, dashboard, profile, my profile, account, my account, history, inbox,
  notifications, messages, cart, basket, faq, documentation, contact us, sort, refresh, reload, print, copy, copy link,
  select all, all, today, sign out, log out, logout,
]
paging: [next, next page, previous, previous page, prev, first, first page, last, last page, page, older, newer]
declining: [
  cancel, close, dismiss, "no", no thanks, no thank you, not now, not yet, back, go back, take me back, later,
  maybe later, remind me later, never mind, nevermind, skip, skip for now, stay, stay here, stay on page,
  stay on this page, close dialog, close window, close modal, continue editing, keep …, don't …, do not …,
]
# A box whose label has one of these, and is not negated, gives consent.
consenting: [agree, accept, consent]
agreeing: [
  "yes", ok, okay, confirm, continue, proceed, accept, agree, i agree, allow, sure, got it, i understand, understood,
  go ahead, done,
]
searching: [search …, find …, filter …, filters, look up …, lookup, query, advanced search]
# With a word that searches, and no other, these only change what is shown.
adjusting: [apply, clear, clear all, reset, reset all]
# These say that a form is sent, and nothing of what it does.
submitting: [submit]
signing_in: [sign in …, log in …, login …, signin, log on …, logon, sign on]
password: [password, passwords, passphrase, pass phrase, passcode, pass code, passwd, pwd]
negating: [not, "no", don't, dont, do not, never, without]
# After one of these a label may name a second act.
second_act: [and, then]
