# Each format comes in and goes out, and each kind of mapping runs in between.
# A receiver is a folder, unless a property names a partner's server for it.
version: 1
valueMappings: [values.csv]
conversions:
  order: {document: Order, separator: ";", records: [{name: Line, fields: [Number, Country]}]}
  ledger: {fields: [Number, Country], lengths: [6, 3]}
senders:
  - {service: SHOP, interface: Order_Out, format: soap, channel: CC_Orders}
  - {service: APP, interface: Order_Out, format: json, path: /RESTAdapter/order, jsonRoot: Order}
  - {service: ERP, format: idoc, systemId: ERP, client: "100"}
  - {service: BRANCH, interface: Order_Out, endpoint: "file:{{scenario.home:.}}/in", conversion: order}
receivers:
  - {service: MESSAGE, endpoint: "file:{{scenario.home:.}}/out/message", format: json}
  - {service: JAVA, endpoint: "file:{{scenario.home:.}}/out/java"}
  - {service: XSLT3, endpoint: "file:{{scenario.home:.}}/out/xslt3"}
  - {service: STYLESHEET, endpoint: "{{partner.http:file:out/stylesheet}}", format: soap}
  - {service: JAVA_CALLS, endpoint: "{{partner.sftp:file:out/java-calls}}", conversion: ledger}
  - {service: OPERATION, endpoint: "{{partner.ftp:file:out/operation}}", format: idoc, systemId: WMS, client: "200"}
routing:
  - match: {senderService: SHOP}
    schema: xsd/Order.xsd
    rules:
      - to:
          - {service: MESSAGE, mapping: "xiheader:map:scenario/mappings/order.mmap?Plant=1000"}
          - {service: JAVA, mapping: "xiheader:map:class:com.example.scenario.Upper"}
          - {service: XSLT3, mapping: "xiheader:map:scenario/mappings/version3.xsl"}
  - match: {senderService: APP}
    rules:
      - to: [{service: STYLESHEET, mapping: "xiheader:map:scenario/mappings/plain.xsl"}]
  - match: {senderService: ERP}
    rules:
      - to: [{service: JAVA_CALLS, mapping: "xiheader:map:scenario/mappings/java-calls.xsl"}]
  - match: {senderService: BRANCH}
    rules:
      - to: [{service: OPERATION, mapping: "xiheader:map:scenario/mappings/operation.yaml"}]
