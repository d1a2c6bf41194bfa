# yaml-language-server: $schema=../camel-xiheader/src/main/resources/io/xiheader/rules/rules.schema.json
version: 1

namespaces:
  o: urn:example:orders

receivers:
  - {service: WAREHOUSE, endpoint: "file:{{outbox:out}}/warehouse"}
  - {service: CUSTOMS, endpoint: "file:{{outbox:out}}/customs"}
  - {service: ARCHIVE, endpoint: "file:{{outbox:out}}/archive"}

routing:
  - name: orders
    match: {senderService: SHOP, interface: "*Order_Out"}
    rules:                      # every rule that holds adds its receivers
      - to: [WAREHOUSE]
      - when:
          - {xpath: /o:Order/o:Country, notEquals: DE}
        to: [CUSTOMS]
  - name: extracts
    match: {senderService: BW}
    rules:
      - to: [ARCHIVE]
  - {name: others, match: {}}   # refuses all else; a sender without an entry could name its own receivers

priorities:
  - {name: rush, priority: high, match: {senderService: SHOP, interface: RushOrder_Out}}
  - {name: bulk, priority: low, match: {senderService: BW}}
