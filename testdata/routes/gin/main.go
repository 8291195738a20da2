// Command gin has groups, and middleware that answers the errors which handlers collect.
package main

import (
	"log"
	"net/http"

	"example.com/routes/kitchen"
	"github.com/firebase/genkit/go/genkit"
	"github.com/gin-gonic/gin"
)

type dishes struct{ store kitchen.Store }

type answer struct {
	Code    int
	Message string
	Data    any
}

func main() {
	k := kitchen.New()
	r := gin.Default()
	r.GET("/ovens/:dish", func(c *gin.Context) {
		if c.Param("dish") == "broken" {
			panic("fire")
		}
	})
	v1 := r.Group("/v1")
	v1.POST("order", gin.WrapH(genkit.Handler(k.Order)))
	v1.Use(answerErrors)
	dishes{k.Store}.register(v1.Group("/dishes"))
	v1.Handle(http.MethodPost, "/notes", func(c *gin.Context) {
		var note struct{ Data string }
		if c.BindJSON(&note) == nil {
			c.Status(http.StatusAccepted)
		}
	})
	r.PUT("/notes", func(c *gin.Context) {
		var note struct{ Data string }
		if c.ShouldBindJSON(&note) != nil || note.Data == "" {
			c.JSON(http.StatusUnprocessableEntity, answer{Code: 1, Message: "no note", Data: []string{"x"}})
		}
	})
	r.GET("/stream/:dish", func(c *gin.Context) {
		c.SSEvent("open", "")
		if _, err := k.Order.Run(c, c.Param("dish")); err != nil {
			c.SSEvent("error", "no order")
		}
	})
	log.Fatal(r.Run(kitchen.Address()))
}

func (d dishes) register(g gin.IRoutes) {
	g.GET("/:dish", func(c *gin.Context) {
		if err := d.store.Price(c.Param("dish")); err != nil {
			_ = c.Error(err)
			return
		}
		c.JSON(http.StatusOK, gin.H{"price": 1})
	})
	g.DELETE("/:dish", authenticate(), func(c *gin.Context) {
		if err := d.store.Remove(c.Param("dish")); err != nil {
			code, message := kitchen.Answer(err)
			c.String(code, "not removed: %s", message)
			return
		}
		c.Status(http.StatusNoContent)
	})
}

func answerErrors(c *gin.Context) {
	c.Next()
	if last := c.Errors.Last(); last != nil && !c.Writer.Written() {
		code, message := kitchen.Answer(last.Err)
		c.JSON(code, gin.H{"error": message})
	}
}

func authenticate() gin.HandlerFunc {
	return func(c *gin.Context) {
		if c.GetHeader("Authorization") == "" {
			c.AbortWithStatusJSON(http.StatusUnauthorized, gin.H{"error": "sign in"})
		}
	}
}
