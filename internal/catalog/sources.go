package catalog

// sources are the libraries that call a function again and again.
var sources = []Library{
	library("gRPC", "v1.85.0", calls{
		"UnaryServerInfo StreamServerInfo ServerStream":                   {Role: Handler, Event: "request"},
		"ServerStreamingServer ClientStreamingServer BidiStreamingServer": {Role: Handler, Event: "request"},
		"ServiceRegistrar": {Role: Registrar, Event: "request"},
	}.in("google.golang.org/grpc")),
	library("gin", "v1.12.0", calls{"Context": {Role: Handler, Event: "request"}}.in("github.com/gin-gonic/gin")),
	library("echo", "v4.16.6", calls{
		"Context": {Role: Handler, Event: "request"},
	}.in("github.com/labstack/echo/v4", "github.com/labstack/echo/v5")),
	library("nats.go", "v1.56.0",
		calls{
			"*.Subscribe":      {Role: Callback, Task: 2, Repeat: EachEvent, Event: "message"},
			"*.QueueSubscribe": {Role: Callback, Task: 3, Repeat: EachEvent, Event: "message"},
		}.in("github.com/nats-io/nats.go"),
		calls{"*.Consume": {Role: Callback, Task: 1, Repeat: EachEvent, Event: "message"}}.in("github.com/nats-io/nats.go/jetstream"),
	),
}
