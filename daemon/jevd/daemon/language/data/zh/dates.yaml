# How dates and times are written.
months: {1: [一月], 2: [二月], 3: [三月], 4: [四月], 5: [五月], 6: [六月], 7: [七月], 8: [八月], 9: [九月], 10: [十月], 11: [十一月],
  12: [十二月]}
# What follows each number of 2031年3月4日.
year_marks: [年]
month_marks: [月]
day_marks: [日, 号, 號]
# What may stand before a time.
day_halves: {am: [上午, 早上, 凌晨], pm: [下午, 傍晚, 晚上]}
date_parts: {year: [年份, 年], month: [月份, 月], day: [日]}
turning: {later: [下个, 下一, 下月, 后一], earlier: [上个, 上一, 上月, 前一]}
