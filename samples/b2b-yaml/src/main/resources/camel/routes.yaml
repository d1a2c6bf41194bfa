- route:
    id: receive
    from:
      uri: file:messages?noop=true&sortBy=file:name
      steps:
        - to:
            uri: xiheader:read
        - to:
            uri: xiheader:determine
        - to:
            uri: xiheader:queue:partners

- route:
    id: deliver
    from:
      uri: xiheader:queue:partners
      steps:
        - to:
            uri: xiheader:deliver
        - log:
            message: "Delivered to ${header.CamelXiReceiverService}, party ${header.CamelXiReceiverPartyScheme} ${header.CamelXiReceiverParty}"
