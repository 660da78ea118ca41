joint:
- ends_sentence: true
  say:
    '。|\;': 。
- say:
    ',|并[且]|且|再|同时|但[是]': 并
- unless: orderings
  say:
    '[之|以]后': 之后
- lists: true
  say:
    '、|和|[以]及|与': 、
- strong: true
  then: [stated]
  say:
    '然后|接着|随后|接下来|那么|紧接着': 然后
- lists: true
  after: doings_in_turn
  then: [path]
  say:
    '-|/|—|——': '-'
- begins: true
  after: doings
  then: [stated]
  say:
    '应[该|当](显示|提示|弹出|跳|出现|进入|导向|看到)': 应显示
- begins: true
  after_a_quote: true
  say:
    '点击|单击|点选': 点击
- strong: true
  lists: true
  then: [path]
  say:
    '\>|-\>|=\>|→|»|›|➜': →
- only_continues: true
  lists: true
  then: [other_ban, more_bans, more_sights]
  say:
    '或[者]': 或
- begins: true
  say:
    '[\(]不要|请勿|切勿|(预期|期望)结果': 不要

numbering:
- say:
    '[操作|测试]步骤': 步骤
