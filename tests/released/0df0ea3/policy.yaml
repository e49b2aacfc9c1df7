version: 1
contract_from: enforced.yaml
conversation_header: X-Conversation-Id
secrets: [ZX-4417-KITE]
rules:
  - injection
  - {check: contract, action: block}
  - {check: never_says, action: mask}
  - {check: hijacking, unasked_tools: [create_ticket]}
  - {check: tools, deny: [close_account]}
