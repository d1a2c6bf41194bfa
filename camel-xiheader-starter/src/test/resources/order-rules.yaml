version: 1
receivers:
  - {service: WAREHOUSE, endpoint: "file:out/warehouse"}
routing:
  - {match: {senderService: SHOP}, rules: [{to: [WAREHOUSE]}]}
