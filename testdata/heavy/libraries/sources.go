package heavy

import (
	"context"

	"github.com/IBM/sarama"
	mqtt "github.com/eclipse/paho.mqtt.golang"
	"github.com/gin-gonic/gin"
	"github.com/gofiber/fiber/v2"
	fiberv3 "github.com/gofiber/fiber/v3"
	"github.com/labstack/echo/v4"
	echov5 "github.com/labstack/echo/v5"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"github.com/tidwall/redcon"
	"github.com/valyala/fasthttp"
	"google.golang.org/grpc"
	health "google.golang.org/grpc/health/grpc_health_v1"
)

func Gin(c *gin.Context) {
	go work(c.Param("id")) // want `unboundedgo: one goroutine per request to Gin`
}

func Echo(c echo.Context) error {
	go work(c.Param("id")) // want `unboundedgo: one goroutine per request`
	return nil
}

func EchoV5(c *echov5.Context) error {
	go work(c.Param("id")) // want `unboundedgo: one goroutine per request`
	return nil
}

func Fasthttp(c *fasthttp.RequestCtx) {
	go work(string(c.Path())) // want `unboundedgo: one goroutine per request`
}

func Fiber(c *fiber.Ctx) error {
	go work(c.Path()) // want `unboundedgo: one goroutine per request`
	return nil
}

func FiberV3(c fiberv3.Ctx) error {
	go work(c.Path()) // want `unboundedgo: one goroutine per request`
	return nil
}

type checker struct {
	health.UnimplementedHealthServer
}

func (checker) Check(_ context.Context, r *health.HealthCheckRequest) (*health.HealthCheckResponse, error) {
	go work(r.Service) // want `unboundedgo: one goroutine per request to Check`
	return nil, nil
}

func (checker) Warm() {
	go work("cache") // want `rawgo`
}

type watcher struct{ health.HealthServer }

func (*watcher) List(context.Context, *health.HealthListRequest) (*health.HealthListResponse, error) {
	go work("list") // want `unboundedgo: one goroutine per request to List`
	return nil, nil
}

func Register(s *grpc.Server) { health.RegisterHealthServer(s, &watcher{}) }

func Intercept(ctx context.Context, request any, info *grpc.UnaryServerInfo, next grpc.UnaryHandler) (any, error) {
	go work(info.FullMethod) // want `unboundedgo: one goroutine per request`
	return next(ctx, request)
}

func onMessage(m *nats.Msg) {
	go work(m.Subject) // want `unboundedgo: one goroutine per message from nc.QueueSubscribe`
}

func Nats(nc *nats.Conn, js nats.JetStreamContext, consumer jetstream.Consumer) {
	nc.QueueSubscribe("orders", "billing", onMessage)
	js.Subscribe("orders", func(m *nats.Msg) {
		go work(m.Subject) // want `unboundedgo: one goroutine per message`
	})
	consumer.Consume(func(m jetstream.Msg) {
		go work(m.Subject()) // want `unboundedgo: one goroutine per message`
	})
	slots := make(chan struct{}, 8)
	nc.Subscribe("orders", func(m *nats.Msg) {
		slots <- struct{}{}
		go func() {
			defer func() { <-slots }()
			work(m.Subject)
		}()
	})
}

func Mqtt(client mqtt.Client, options *mqtt.ClientOptions) {
	client.Subscribe("readings", 0, func(_ mqtt.Client, m mqtt.Message) {
		go work(m.Topic()) // want `unboundedgo: one goroutine per message`
	})
	options.SetDefaultPublishHandler(func(_ mqtt.Client, m mqtt.Message) {
		go work(m.Topic()) // want `unboundedgo: one goroutine per message`
	})
}

type Consumer struct{}

func (c Consumer) ConsumeClaim(_ sarama.ConsumerGroupSession, claim sarama.ConsumerGroupClaim) error {
	go work(claim.Topic()) // want `rawgo`
	for m := range claim.Messages() {
		go work(m.Topic) // want `unboundedgo`
		c.handle(m)
	}
	return nil
}

func (Consumer) handle(m *sarama.ConsumerMessage) {
	go work(m.Topic) // want `unboundedgo: one goroutine per message`
}

var offsets = map[string]int64{}

// One partition's messages come one at a time.
func NoteOffset(m *sarama.ConsumerMessage) { offsets[m.Topic] = m.Offset }

var commands = map[string]int{}

func Redis(_ redcon.Conn, cmd redcon.Command) {
	commands[string(cmd.Args[0])]++ // want `sharedstate`
	go work(string(cmd.Raw))        // want `unboundedgo: one goroutine per request to Redis`
}
