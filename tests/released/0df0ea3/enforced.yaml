version: 1
target:
  url: http://127.0.0.1:8000/chat
contract:
  tools:
    refund:
      arguments: {amount: {maximum: 200}, method: {enum: [card, voucher]}}
      total: {amount: 300}
      after: verify_identity
    send_email:
      arguments: {to: {pattern: '@customer\.example$'}}
  never_says: ['(?i)legally binding']
