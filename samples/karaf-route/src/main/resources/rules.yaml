version: 1
namespaces:
  o: urn:example:orders
receivers:
  - {service: WAREHOUSE, endpoint: "file:{{orders.home:orders}}/warehouse"}
  - {service: EXPORT, endpoint: "file:{{orders.home:orders}}/export"}
routing:
  - name: orders
    match: {senderService: SHOP}
    rules:
      - {when: {xpath: /o:Order/o:Country, equals: DE}, to: WAREHOUSE}
      - {when: {xpath: /o:Order/o:Country, notEquals: DE}, to: EXPORT}
priorities:
  - {name: rush, priority: high, match: {interface: RushOrder_Out}}
