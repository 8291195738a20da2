// Package frameworks answers through each web framework in its usual ways.
package frameworks

import (
	"fmt"
	"io"
	"net/http"

	"example.com/web/kitchen"
	"github.com/gin-gonic/gin"
	"github.com/gin-gonic/gin/render"
)

var ginHandlers = map[string]gin.HandlerFunc{
	"leaksJSON":                    func(c *gin.Context) { c.JSON(503, gin.H{"error": kitchen.Cook().Error()}) },                    // want `non-public text`
	"leaksIndentedJSON":            func(c *gin.Context) { c.IndentedJSON(503, gin.H{"error": kitchen.Cook().Error()}) },            // want `non-public text`
	"leaksPureJSON":                func(c *gin.Context) { c.PureJSON(503, gin.H{"error": kitchen.Cook().Error()}) },                // want `non-public text`
	"leaksSecureJSON":              func(c *gin.Context) { c.SecureJSON(503, gin.H{"error": kitchen.Cook().Error()}) },              // want `non-public text`
	"leaksAsciiJSON":               func(c *gin.Context) { c.AsciiJSON(503, gin.H{"error": kitchen.Cook().Error()}) },               // want `non-public text`
	"leaksJSONP":                   func(c *gin.Context) { c.JSONP(503, gin.H{"error": kitchen.Cook().Error()}) },                   // want `non-public text`
	"leaksAbortWithStatusJSON":     func(c *gin.Context) { c.AbortWithStatusJSON(503, gin.H{"error": kitchen.Cook().Error()}) },     // want `non-public text`
	"leaksAbortWithStatusPureJSON": func(c *gin.Context) { c.AbortWithStatusPureJSON(503, gin.H{"error": kitchen.Cook().Error()}) }, // want `non-public text`
	"leaksXML":                     func(c *gin.Context) { c.XML(503, gin.H{"error": kitchen.Cook().Error()}) },                     // want `non-public text`
	"leaksYAML":                    func(c *gin.Context) { c.YAML(503, gin.H{"error": kitchen.Cook().Error()}) },                    // want `non-public text`
	"leaksTOML":                    func(c *gin.Context) { c.TOML(503, gin.H{"error": kitchen.Cook().Error()}) },                    // want `non-public text`
	"leaksString":                  func(c *gin.Context) { c.String(503, "sorry: %v", kitchen.Cook()) },                             // want `non-public text`
	"leaksData":                    func(c *gin.Context) { c.Data(503, "text/plain", []byte(kitchen.Cook().Error())) },              // want `non-public text`
	"leaksHTML":                    func(c *gin.Context) { c.HTML(503, "page", kitchen.Cook()) },                                    // want `to a template`
	"leaksRender":                  func(c *gin.Context) { c.Render(503, render.JSON{Data: kitchen.Cook().Error()}) },               // want `non-public text`
	"leaksEvent":                   func(c *gin.Context) { c.SSEvent("error", kitchen.Cook().Error()) },                             // want `non-public text`
	"leaksWriter":                  func(c *gin.Context) { fmt.Fprint(c.Writer, kitchen.Cook()) },                                   // want `non-public text`
	"leaksWriteString":             func(c *gin.Context) { c.Writer.WriteString(kitchen.Cook().Error()) },                           // want `non-public text`
	"leaksStream": func(c *gin.Context) {
		c.Stream(func(w io.Writer) bool {
			fmt.Fprint(w, kitchen.Cook()) // want `non-public text`
			return false
		})
	},
	"leaksPanic": func(c *gin.Context) {
		recovery := gin.CustomRecoveryWithWriter(io.Discard, func(c *gin.Context, value any) { c.String(503, "%v", value) }) // want `a panic's value`
		crash(recovery, c)
	},
	"keepsPanic": func(c *gin.Context) {
		crash(gin.CustomRecoveryWithWriter(io.Discard, func(c *gin.Context, _ any) { c.String(503, "sorry") }), c)
	},
	"leaksNegotiate": func(c *gin.Context) {
		c.Negotiate(503, gin.Negotiate{Offered: []string{gin.MIMEJSON}, Data: gin.H{"error": kitchen.Cook().Error()}}) // want `non-public text`
	},
	"negotiatesPublic": func(c *gin.Context) {
		c.Negotiate(503, gin.Negotiate{Offered: []string{gin.MIMEJSON}, Data: gin.H{"error": kitchen.Find().Error()}})
	},
	"leaksCollected": func(c *gin.Context) {
		c.Error(kitchen.Cook())
		c.JSON(503, gin.H{"error": c.Errors.Last().Error()}) // want `non-public text`
	},
	"leaksAllCollected": func(c *gin.Context) {
		c.Error(kitchen.Cook())
		c.JSON(503, c.Errors.JSON()) // want `non-public text`
	},
	"collects":       func(c *gin.Context) { c.AbortWithError(503, kitchen.Cook()) },
	"encodesNothing": func(c *gin.Context) { c.JSON(503, gin.H{"error": fmt.Errorf("cook: %w", kitchen.Cook())}) },
	"public":         func(c *gin.Context) { c.JSON(404, gin.H{"error": kitchen.Find().Error()}) },
	"hidesJSON": func(c *gin.Context) {
		if err := kitchen.Find(); err != nil {
			c.JSON(500, gin.H{"error": "sorry"}) // want `with a constant 500: clients get 500 instead of 404`
		}
	},
	"hidesStatus": func(c *gin.Context) {
		if err := kitchen.Find(); err != nil {
			c.AbortWithStatus(http.StatusInternalServerError) // want `with a constant 500: clients get 500 instead of 404`
		}
	},
	"keeps": func(c *gin.Context) {
		if err := kitchen.Find(); err != nil {
			c.AbortWithStatus(404)
		}
	},
}

// crash answers a request with a handler that panics.
func crash(recovery gin.HandlerFunc, c *gin.Context) {
	server := gin.New()
	server.Use(recovery)
	server.NoRoute(func(*gin.Context) { panic(kitchen.Cook().Error()) })
	server.ServeHTTP(c.Writer, c.Request)
}
