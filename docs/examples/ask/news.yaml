# jevd ask --questions news.yaml --lines news.jsonl > triaged.jsonl
include:
  type: noul
  instructions: Would a developer who builds or tests mobile and web apps act on this item?
category:
  type: choice
  instructions: What is the item mainly about?
  criteria:
    release: A new version of a tool or library
    security: A vulnerability, or its fix
    technique: How to do something
    business: Funding, prices or people
    other: None of these
depth:
  type: score
  instructions: How much technical depth does the item have?
  criteria:
    - An announcement with no detail
    - An overview with some detail
    - A full account with code or measurements
