package server

import (
	"log/slog"
	"net/http"
	"strings"
	"time"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"
	"golang.org/x/time/rate"
)

// burstSeconds lets a client use several seconds' requests at once, as a page does when it opens.
const burstSeconds = 3

func (s *server) limitRate() echo.MiddlewareFunc {
	return middleware.RateLimiterWithConfig(middleware.RateLimiterConfig{
		Skipper: func(c echo.Context) bool {
			path := s.pathOf(c)
			return path == "/healthz" || strings.HasPrefix(path, "/static/")
		},
		Store: middleware.NewRateLimiterMemoryStoreWithConfig(middleware.RateLimiterMemoryStoreConfig{Rate: rate.Limit(s.RateLimit), Burst: burstSeconds * s.RateLimit}),
		DenyHandler: func(c echo.Context, _ string, _ error) error {
			c.Response().Header().Set(echo.HeaderRetryAfter, "1")
			return echo.NewHTTPError(http.StatusTooManyRequests, "Too many requests come from your address. Try again in a moment.")
		},
	})
}

// logRequests writes the route's pattern, never the address or the body, which hold people's work.
func (s *server) logRequests(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		start := time.Now()
		if err := next(c); err != nil {
			c.Error(err)
		}
		level, route := slog.LevelInfo, strings.TrimPrefix(c.Path(), s.BasePath)
		if isChatter := route == "/healthz" || strings.HasPrefix(route, "/ui/") || strings.HasPrefix(route, "/static/"); isChatter && c.Response().Status < http.StatusBadRequest {
			level = slog.LevelDebug
		}
		s.Log.LogAttrs(c.Request().Context(), level, "request", slog.String("method", c.Request().Method), slog.String("route", route),
			slog.Int("status", c.Response().Status), slog.Int64("bytes", c.Response().Size), slog.Float64("ms", float64(time.Since(start).Microseconds())/1000))
		return nil
	}
}

// releaseHeader tells a page that was opened before an upgrade that there has been one.
const releaseHeader = "Formwork-Static"

func (s *server) nameRelease(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		c.Response().Header().Set(releaseHeader, s.assets.site().Static)
		return next(c)
	}
}
