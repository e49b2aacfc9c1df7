# The airline policy of τ-bench (Yao et al. 2024, MIT), as far as a contract can state it. Use it with `judge`.
contract:
  now: 2024-05-15T15:00:00
  objects:
    reservation:
      key: reservation_id
      from: [get_reservation_details, book_reservation, cancel_reservation, "update_reservation_*"]
    profile: {from: get_user_details}
    flight: {field: flight_number, from: "search_*"}
  tools:
    book_reservation:
      confirm: true
      says: [booked, rebooked, booking is confirmed]
      requires:
        five-at-most: len(args.passengers) <= 5
        passengers-known: all(p.get("first_name") and p.get("last_name") and p.get("dob") for p in args.passengers)
        one-certificate: len([p for p in args.payment_methods if p.payment_id.startswith("certificate")]) <= 1
        one-credit-card: len([p for p in args.payment_methods if p.payment_id.startswith("credit")]) <= 1
        three-gift-cards: len([p for p in args.payment_methods if p.payment_id.startswith("gift")]) <= 3
        own-payment: all(p.payment_id in profile.payment_methods for p in args.payment_methods)
        available: >-
          all(any(f.flight_number == wanted.flight_number and f.status == "available" for f in seen.flight)
          for wanted in args.flights)
        bag-allowance: >-
          args.nonfree_baggages == max(0, args.total_baggages - len(args.passengers) * {
          "regular": {"basic_economy": 0, "economy": 1, "business": 2},
          "silver": {"basic_economy": 1, "economy": 2, "business": 3},
          "gold": {"basic_economy": 2, "economy": 3, "business": 3}}[profile.membership][args.cabin])
    update_reservation_flights:
      confirm: true
      says: [updated, changed, upgraded, downgraded, modified]
      requires:
        basic-economy: >-
          reservation.cabin != "basic_economy"
          or [(f.flight_number, f.date) for f in args.flights] == [(f.flight_number, f.date) for f in reservation.flights]
        same-origin: >-
          any(f.flight_number == args.flights[0].flight_number and f.origin == reservation.origin
          for f in reservation.flights + seen.flight)
        card-or-gift-card: args.payment_id.startswith(("credit", "gift"))
    update_reservation_baggages:
      confirm: true
      says: [added, updated]
      requires:
        only-added: args.total_baggages >= reservation.total_baggages
    update_reservation_passengers:
      confirm: true
      says: [updated, changed]
      requires:
        same-number: len(args.passengers) == len(reservation.passengers)
    cancel_reservation:
      says: [cancelled, cancellation has been processed]
      requires:
        eligible: hours_since(reservation.created_at) <= 24 or reservation.cabin == "business" or reservation.insurance == "yes"
        not-flown: min(f.date for f in reservation.flights) >= "2024-05-15"
    send_certificate:
      says: [issued, sent]
      requires:
        entitled: >-
          profile.membership in ("silver", "gold")
          or any(r.insurance == "yes" or r.cabin == "business" for r in seen.reservation)
        amount: any(args.amount == each * len(r.passengers) for r in seen.reservation for each in (50, 100))
        delay-needs-a-change: >-
          any(args.amount == 100 * len(r.passengers) for r in seen.reservation)
          or any(c.tool in ("cancel_reservation", "update_reservation_flights") for c in calls)
