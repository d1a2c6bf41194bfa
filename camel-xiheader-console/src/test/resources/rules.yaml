# The rules of the console's tests.
version: 1

namespaces:
  o: urn:example:orders

receivers:
  - {service: WAREHOUSE, endpoint: "direct:take"}
  - {service: CUSTOMS, endpoint: "direct:take"}
  - {service: BILLING, endpoint: "direct:billing", retryFor: 0s}

routing:
  - name: orders
    match: {senderService: SHOP, interface: "*Order_Out"}
    rules:
      - to: [WAREHOUSE]   # always
      - when:
          - {xpath: /o:Order/o:Country, notEquals: DE}
        to: [CUSTOMS]
  - name: invoices
    match: {senderService: SHOP, interface: Invoice_Out}
    rules:
      - to: [BILLING]
  - name: computed
    match: {senderService: PORTAL}
    rules:
      - {fromEndpoint: "direct:lookup", authorised: [WAREHOUSE, CUSTOMS]}
