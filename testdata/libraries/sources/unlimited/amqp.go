package unlimited

import amqp "github.com/rabbitmq/amqp091-go"

func PrefetchOfZero(ch *amqp.Channel, settle func(amqp.Delivery)) {
	ch.Qos(0, 0, false)
	deliveries, _ := ch.Consume("orders", "", false, false, false, false, nil)
	for d := range deliveries {
		go settle(d) // want `unboundedgo`
	}
}
