package server

import (
	"net/http"
	"path/filepath"
	"strings"

	"github.com/labstack/echo/v4"
)

// health stays 200 while only some of the catalog's files are damaged, since starting the server again would not mend those.
func (s *server) health(c echo.Context) error {
	damaged, err := s.damagedFiles()
	switch {
	case err != nil:
		return c.String(http.StatusServiceUnavailable, "failing: the catalog cannot be read, and the log says why\n")
	case len(damaged) > 0:
		return c.String(http.StatusOK, "degraded: these files of the catalog cannot be read: "+strings.Join(damaged, ", ")+"\n")
	}
	return c.String(http.StatusOK, "ok\n")
}

// damagedFiles names those of the catalog without the server's own paths, and logs each fault once.
func (s *server) damagedFiles() (names []string, err error) {
	faults, err := s.catalog.Faults()
	logOnce := func(err error) {
		if _, isLogged := s.loggedFaults.LoadOrStore(err.Error(), true); !isLogged {
			s.Log.Error("catalog damaged", "error", err)
		}
	}
	if err != nil {
		logOnce(err)
	}
	for _, fault := range faults {
		logOnce(fault.Err)
		names = append(names, filepath.Base(filepath.Dir(fault.Path))+"/"+filepath.Base(fault.Path))
	}
	return names, err
}
