package catalog

// sources are the libraries that call a function again and again.
var sources = []Library{
	library("gRPC", "v1.86.0", calls{
		"UnaryServerInfo StreamServerInfo ServerStream":                   {Role: Handler, Event: "request"},
		"ServerStreamingServer ClientStreamingServer BidiStreamingServer": {Role: Handler, Event: "request"},
		"ServiceRegistrar": {Role: Registrar, Event: "request"},
	}.in("google.golang.org/grpc")),
	library("gin", "v1.13.0", calls{"Context": {Role: Handler, Event: "request"}}.in("github.com/gin-gonic/gin")),
	library("echo v4", "v4.16.6", calls{"Context": {Role: Handler, Event: "request"}}.in("github.com/labstack/echo/v4")),
	library("echo v5", "v5.5.0", calls{"Context": {Role: Handler, Event: "request"}}.in("github.com/labstack/echo/v5")),
	library("fasthttp", "v1.81.0", calls{"RequestCtx": {Role: Handler, Event: "request"}}.in("github.com/valyala/fasthttp")),
	library("fiber v2", "v2.52.16", calls{"Ctx": {Role: Handler, Event: "request"}}.in("github.com/gofiber/fiber/v2")),
	library("fiber v3", "v3.7.0", calls{"Ctx": {Role: Handler, Event: "request", Traits: Recycled}}.in("github.com/gofiber/fiber/v3")),
	library("paho MQTT", "v1.5.2", calls{
		"Client.Subscribe":                         {Role: Callback, Task: 3, Repeat: EachEvent, Event: "message"},
		"Client.SubscribeMultiple Client.AddRoute": {Role: Callback, Task: 2, Repeat: EachEvent, Event: "message"},
		"ClientOptions.SetDefaultPublishHandler":   {Role: Callback, Task: 1, Repeat: EachEvent, Event: "message"},
	}.in("github.com/eclipse/paho.mqtt.golang")),
	library("Google Pub/Sub v2", "v2.9.0", calls{
		"Subscriber.Receive": {Role: Callback, Task: 2, Repeat: EachEvent, Event: "message", Traits: Concurrent},
	}.in("cloud.google.com/go/pubsub/v2")).untested("Its row is read from the source; its dependencies take 400 MB."),
	library("Google Pub/Sub v1", "v1.52.0", calls{
		"Subscription.Receive": {Role: Callback, Task: 2, Repeat: EachEvent, Event: "message", Traits: Concurrent},
	}.in("cloud.google.com/go/pubsub")).untested("Its row is read from the source, as that of v2 is."),
	library("sarama", "v1.63.0", kafka.in("github.com/IBM/sarama")),
	library("sarama, at its old path", "v1.38.1", kafka.in("github.com/Shopify/sarama")).untested("Its row is read from the source."),
	library("amqp091-go", "v1.17.0", amqp.in("github.com/rabbitmq/amqp091-go")),
	library("amqp, at its old path", "v1.1.0", amqp.in("github.com/streadway/amqp")).untested("Its rows are read from the source."),
	library("redcon", "v1.6.4", calls{"Command": {Role: Handler, Event: "request"}}.in("github.com/tidwall/redcon")),
	library("nats.go", "v1.56.0",
		calls{
			"*.Subscribe":      {Role: Callback, Task: 2, Repeat: EachEvent, Event: "message"},
			"*.QueueSubscribe": {Role: Callback, Task: 3, Repeat: EachEvent, Event: "message"},
		}.in("github.com/nats-io/nats.go"),
		calls{"*.Consume": {Role: Callback, Task: 1, Repeat: EachEvent, Event: "message"}}.in("github.com/nats-io/nats.go/jetstream"),
	),
}

// A claim needs no row: its messages arrive on a channel, and that is a source like any other.
var kafka = calls{"ConsumerMessage": {Role: Handler, Event: "message", Traits: Sequential}}

var amqp = calls{
	"Channel.Qos":                {Role: Prefetch, Limit: 1, Zero: Unlimited, Negative: Unlimited},
	"Channel.Consume":            {Role: Deliver, AutoAck: 3},
	"Channel.ConsumeWithContext": {Role: Deliver, AutoAck: 4},
	"Delivery.Ack":               {Role: Ack},
}
