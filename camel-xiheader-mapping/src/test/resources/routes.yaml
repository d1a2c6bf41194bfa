# The first mapping is written as visual editors write it, with the parts of its URI as parameters.
- route:
    from:
      uri: direct:soap
      steps:
        - to:
            uri: "xiheader:read"
            parameters: {format: "soap"}
        - to:
            uri: xiheader
            parameters: {step: map, argument: "{{mappings}}/order.mmap", Plant: "1000"}
        - to:
            uri: "xiheader:write"
            parameters: {format: "json", jsonTypes: "Plant:string"}
- route:
    from:
      uri: direct:json
      steps:
        - to:
            uri: "xiheader:read"
            parameters: {format: "json", jsonRoot: "Order"}
        - to: "xiheader:map:{{mappings}}/plain.xsl"
        - to:
            uri: "xiheader:write"
            parameters: {format: "soap"}
- route:
    from:
      uri: direct:idoc
      steps:
        - to:
            uri: "xiheader:read"
            parameters: {format: "idoc"}
        - to: "xiheader:map:{{own}}/ledger.xsl"
        - to:
            uri: "xiheader:write"
            parameters: {conversion: "ledger"}
- route:
    from:
      uri: direct:csv
      steps:
        - to:
            uri: "xiheader:read"
            parameters: {conversion: "order"}
        - to: "xiheader:map:{{mappings}}/operation.yaml"
        - to:
            uri: "xiheader:write"
            parameters: {format: "idoc", systemId: "WMS", client: "200"}
- route:
    from:
      uri: direct:xslt3
      steps:
        - to:
            uri: "xiheader:read"
            parameters: {format: "soap"}
        - to: "xiheader:map:{{mappings}}/version3.xsl"
- route:
    from:
      uri: direct:java
      steps:
        - to:
            uri: "xiheader:map:class:{{echo}}"
            parameters: {Text: "hello"}
