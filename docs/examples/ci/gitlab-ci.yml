# Copy to .gitlab-ci.yml, and set SHOP_PASSWORD as a masked CI/CD variable.
variables:
  JEVD_SOURCE: git+https://git.example.com/you/jevd.git@COMMIT # or a path, such as ./vendor/jevd

default:
  image: python:3.13-bookworm

test:
  parallel: 4
  timeout: 15m
  before_script:
    - apt-get update && apt-get install --yes --no-install-recommends chromium fonts-dejavu-core
    - pip install "$JEVD_SOURCE"
  script:
    - jevd demo --serve --port 3000 > app.log 2>&1 & # start yours in its place
    - curl --fail --silent --show-error --output /dev/null --retry 60 --retry-delay 1 --retry-all-errors http://127.0.0.1:3000/
    - jevd run e2e --ephemeral --replay frozen --jobs 2 --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" --report "shards/$CI_NODE_INDEX"
  artifacts:
    when: always
    expire_in: 1 day
    paths: [shards/*/results.jsonl]

report:
  needs: [test]
  when: always
  before_script:
    - pip install "$JEVD_SOURCE"
  script:
    - jevd merge shards --junit report/junit.xml --report report
  artifacts:
    when: always
    expose_as: jevd report
    paths: [report/index.html]
    reports:
      junit: report/junit.xml
