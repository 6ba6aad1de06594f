// Package hostel reminds guests of their arrival.
package hostel

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"github.com/sourcegraph/conc/pool"
)

// Remind mails every guest who is due.
func Remind(ctx context.Context, db *sql.DB, mail func(context.Context, string) error) error {
	rows, err := db.QueryContext(ctx, "SELECT email FROM stays WHERE due")
	if err != nil {
		return fmt.Errorf("list stays: %w", err)
	}
	defer rows.Close()
	p := pool.New().WithContext(ctx).WithFirstError()
	for rows.Next() {
		var to string
		if err := rows.Scan(&to); err != nil {
			return errors.Join(err, p.Wait())
		}
		p.Go(func(ctx context.Context) error { return mail(ctx, to) }) // fault: unboundedpool
	}
	return errors.Join(rows.Err(), p.Wait())
}
