package sources

import amqp "github.com/rabbitmq/amqp091-go"

func settle(d amqp.Delivery) {
	audit(d.RoutingKey)
	d.Ack(false)
}

func Prefetched(ch *amqp.Channel) {
	ch.Qos(32, 0, false)
	deliveries, _ := ch.Consume("orders", "", false, false, false, false, nil)
	for d := range deliveries {
		if len(d.Body) == 0 {
			d.Ack(false)
			continue
		}
		go settle(d)
	}
}

func AcknowledgedOnArrival(ch *amqp.Channel) {
	ch.Qos(32, 0, false)
	deliveries, _ := ch.Consume("orders", "", true, false, false, false, nil)
	for d := range deliveries {
		go audit(d.RoutingKey) // want `unboundedgo`
	}
}

func AcknowledgedByTheLoop(ch *amqp.Channel) {
	ch.Qos(32, 0, false)
	deliveries, _ := ch.Consume("orders", "", false, false, false, false, nil)
	for d := range deliveries {
		d.Ack(false)
		go audit(d.RoutingKey) // want `unboundedgo`
	}
}

func AcknowledgedBeforeTheWork(ch *amqp.Channel, work func(string)) {
	ch.Qos(32, 0, false)
	deliveries, _ := ch.Consume("orders", "", false, false, false, false, nil)
	for d := range deliveries {
		go func() { // want `unboundedgo`
			d.Ack(false)
			work(d.RoutingKey)
		}()
	}
}

func PrefetchOfAnotherChannel(ch, other *amqp.Channel) {
	other.Qos(32, 0, false)
	deliveries, _ := ch.Consume("orders", "", false, false, false, false, nil)
	for d := range deliveries {
		go settle(d) // want `unboundedgo`
	}
}

func PrefetchOfZero(ch *amqp.Channel) {
	ch.Qos(0, 0, false)
	deliveries, _ := ch.Consume("orders", "", false, false, false, false, nil)
	for d := range deliveries {
		go settle(d) // want `unboundedgo`
	}
}
