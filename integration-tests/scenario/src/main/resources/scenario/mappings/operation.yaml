operationMapping: OM_Order
parameters: {Plant: "2000"}
request: [order.mmap, idoc.xsl]
