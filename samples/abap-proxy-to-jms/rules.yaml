version: 1
senders:
  - {service: ERP_100, login: erp}
receivers:
  - {service: TRANSPORT, endpoint: "jms:queue:deliveries"}
routing:
  - {name: deliveries, match: {senderService: ERP_100, interface: "*Delivery_Out"}, rules: [{to: TRANSPORT}]}
priorities:
  - {name: express, priority: high, match: {interface: ExpressDelivery_Out}}
