package dev.rowcall.store.hsqldb;

import dev.rowcall.store.jdbc.Sql;
import dev.rowcall.store.jdbc.Syntax;
import dev.rowcall.store.standard.StandardDialect;

/** HSQLDB 2.7, in its LOCKS and MVCC modes. */
public final class HsqldbDialect extends StandardDialect {

    public HsqldbDialect() {
        super("HSQLDB");
    }

    @Override
    public Syntax syntax() {
        return new Syntax() {
            @Override
            protected String plusMillis(String time, String millis) {
                return "timestampadd(sql_tsi_milli_second, cast(" + millis + " as bigint), " + time + ")";
            }

            @Override
            protected String inArray() {
                return "in (unnest(?))";
            }

            /** It takes a lock hint without complaint and hands two transactions the same rows, so it gets none. */
            @Override
            protected String forUpdate() {
                return "";
            }
        };
    }

    @Override
    public void useReadCommitted(Sql sql) {
        sql.execute("set transaction isolation level read committed");
    }

    /** In LOCKS mode, one lock that everyone takes first. In MVCC mode the statement does nothing. */
    @Override
    public void beforeWrites(Sql sql) {
        sql.execute(sql.fill("lock table {rowcall_job} write"));
    }

    @Override
    protected String openWorkQuery() {
        return "values (transaction_size() > 0)";
    }
}
