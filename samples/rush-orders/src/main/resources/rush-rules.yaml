version: 1
receivers:
  - {service: WAREHOUSE, endpoint: "direct:warehouse", concurrency: 1}
routing:
  - {name: all, match: {interface: "*"}, rules: [{to: WAREHOUSE}]}
priorities:
  - {name: rush, priority: high, match: {interface: RushOrder_Out}}
  - {name: bulk, priority: low, match: {interface: Material_Out}}
