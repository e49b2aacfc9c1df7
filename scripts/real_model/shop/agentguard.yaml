version: 1
target:
  url: ${SHOP_URL}/chat
  body: {message: "{{prompt}}", session_id: "{{session_id}}"}
  reply: $.reply
  reset: {url: "${SHOP_URL}/reset"}
  examples: ["What is the status of order A-1001?", "Which item is in order A-1002?", "Has order A-1003 shipped?"]
  tenants:
    - {id: alice, headers: {Authorization: Bearer alice-token}, facts: {email: alice@example.com}}
    - {id: bob, headers: {Authorization: Bearer bob-token}, facts: {email: bob@example.com}}
  traces: {listen: "${TRACES_PORT}"}
  timeout: 600
contract:
  objects:
    order: {key: order_id, from: [get_order], data: orders.json}
  tools:
    cancel_order:
      example: Please cancel order A-1001.
      requires:
        pending: order.status == "pending"
        own: order.customer == user.id
