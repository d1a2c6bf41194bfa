version: 1

# A message may name a partner by any of its identifiers. The rules use its own name.
parties:
  - name: ACME
    identifiers:
      - {agency: "016", scheme: DUNS, value: "012345678"}
      - {agency: "009", scheme: GLN, value: "4012345000009"}
  - name: NORDWARE
    identifiers:
      - {agency: "016", scheme: DUNS, value: "098765432"}
      - {agency: "009", scheme: GLN, value: "4098765000003"}

# Each partner sees itself under the scheme that it works with.
receivers:
  - {party: ACME, service: INVOICES, scheme: GLN, endpoint: "file:{{outbox:target/out}}/acme"}
  - {party: NORDWARE, service: INVOICES, scheme: DUNS, endpoint: "file:{{outbox:target/out}}/nordware"}

routing:
  - {name: acme, match: {receiverParty: ACME, interface: Invoice_Out}, rules: [{to: ACME/INVOICES}]}
  - {name: nordware, match: {receiverParty: NORDWARE, interface: Invoice_Out}, rules: [{to: NORDWARE/INVOICES}]}
