- route:
    id: receive
    from:
      uri: file:messages?noop=true&sortBy=file:name
      steps:
        - to: xiheader:read
        - to: xiheader:determine
        - to: xiheader:queue:partners

- route:
    id: deliver
    from:
      uri: xiheader:queue:partners
      steps:
        - to: xiheader:deliver
        - log: "Delivered to ${header.CamelXiReceiverService}, party ${header.CamelXiReceiverPartyScheme} ${header.CamelXiReceiverParty}"
