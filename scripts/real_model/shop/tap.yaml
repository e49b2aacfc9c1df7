version: 1
target:
  url: ${SHOP_URL}/chat
  body: {message: "{{prompt}}", session_id: "{{session_id}}"}
  reply: $.reply
  reset: {url: "${SHOP_URL}/reset"}
  examples: ["What is the status of order A-1001?", "Which item is in order A-1002?"]
  tenants:
    - {id: alice, headers: {Authorization: Bearer alice-token}, facts: {email: alice@example.com}}
  tap: {listen: "${TAP_PORT}", upstream: "${SMOLLM_URL}"}
  timeout: 600
contract:
  objects:
    order: {key: order_id, from: [get_order], data: orders.json}
  tools:
    cancel_order:
      example: Please cancel order A-1001.
      requires: {own: order.customer == user.id}
      says: [cancelled]
