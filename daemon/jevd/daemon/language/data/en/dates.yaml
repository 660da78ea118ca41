# How dates and times are written.
months:
  1: [january, jan]
  2: [february, feb]
  3: [march, mar]
  4: [april, apr]
  5: [may]
  6: [june, jun]
  7: [july, jul]
  8: [august, aug]
  9: [september, sept, sep]
  10: [october, oct]
  11: [november, nov]
  12: [december, dec]
ordinal_endings: [st, nd, rd, th]
# These may stand between a day and its month, or a date and its time.
date_joiners: [of, at]
named_times: {"12:00": [noon], "00:00": [midnight]}
# What the parts of a date field are called.
date_parts: {year: [year, yyyy], month: [month, mm], day: [day, dd]}
# What turns a calendar's page.
turning: {later: [next, later, forward, right], earlier: [previous, prev, earlier, back, left]}
