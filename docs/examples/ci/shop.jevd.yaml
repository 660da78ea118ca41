# yaml-language-server: $schema=../../suite.schema.json
target: http://127.0.0.1:3000
secrets:
  password: {env: SHOP_PASSWORD}
before_each:
  - do: type demo@example.com into Email, type {password} into Password and click Sign in
tests:
  - name: a product goes into the cart
    tags: [smoke]
    values: {product: Camp Lantern}
    goals:
      - do: open Products and click Add to cart in the row with {product}
        expect:
          - {http: /api/store, path: "sum(cart[?product=='{product}'].quantity)", changes_by: 1}

  - name: a damage report reaches support
    values: {order: 5198}
    goals:
      - do: open Orders and click "Report a problem" in the row with {order}
      - do: choose "Damaged item" for Topic, type "The sleeve is torn" into Message and click Send ticket
        expect:
          - text: Saved
          - http: /api/store
            path: length(tickets[?order=='{order}' && topic=='Damaged item' && message=='The sleeve is torn'])
            changes_by: 1
