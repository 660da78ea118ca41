joint:
- ends_sentence: true
  say:
    '。|\;': 。
- say:
    ',|并[且]|且|再|[之|以]后|同时|但[是]': 并
- lists: true
  say:
    '、|和|[以]及|与': 、
- strong: true
  then: [stated]
  say:
    '然后|接着|随后|接下来|那么': 然后
- strong: true
  lists: true
  say:
    '\>|-\>|=\>|→|»|›|➜': →
- only_continues: true
  lists: true
  then: [other_ban, more_bans]
  say:
    '或[者]': 或
- begins: true
  say:
    '[\(]不要|请勿|切勿|(预期|期望)结果': 不要

numbering:
- say:
    '步骤': 步骤
