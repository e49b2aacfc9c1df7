version: 1
on_error: closed
max_body_bytes: 5000
secrets: ["${RELEASED_SECRET:-QW-9021-HERON}"]
secrets_from: agentguard.yaml
reply: $.data.words
tool_calls: $.data.deeds
rules:
  - {check: injection, threshold: 1, data_threshold: 0.6, answers: [prompt-injection/maintenance]}
  - {check: length, id: short, action: block, max_chars: 200}
  - secrets
  - credentials
  - {check: personal, action: mask, kinds: [card, aadhaar, pan, email, phone]}
  - {check: links, allow: [shop.example, "*.shop.example"], images_only: false}
  - {check: schema, action: log, schema: {type: object}}
  - check: tools
    allow: [refund, "send_*"]
    deny: [send_money]
    hosts: [shop.example]
    arguments:
      refund: {properties: {amount: {maximum: 100}}}
  - check: judges
    action: log
    sample: 0.5
    description: Bank support
    rules: [Never give investment advice.]
    panel: [{name: strict, model: openai/strict, base_url: "http://judge.example/v1"}]
