package dev.rowcall.store.hsqldb;

import dev.rowcall.store.Tx;
import dev.rowcall.store.standard.StandardDialect;

/** HSQLDB 2.7, in its LOCKS and MVCC modes. */
public final class HsqldbDialect extends StandardDialect {

    public HsqldbDialect() {
        super("HSQLDB");
    }

    @Override
    public String nowPlusMillis() {
        return "timestampadd(sql_tsi_milli_second, cast(? as bigint), current_timestamp)";
    }

    @Override
    public String isOneOf(String column) {
        return column + " in (unnest(?))";
    }

    /** It takes the lock hint without complaint, and hands two transactions the same rows. */
    @Override
    public boolean skipsLockedRows() {
        return false;
    }

    @Override
    public void useReadCommitted(Tx tx) {
        tx.execute("set transaction isolation level read committed");
    }

    /** In LOCKS mode, one lock that everyone takes first. In MVCC mode the statement does nothing. */
    @Override
    public void beforeWrites(Tx tx) {
        tx.execute("lock table " + tx.table("rowcall_job") + " write");
    }

    @Override
    protected String openWorkQuery() {
        return "values (transaction_size() > 0)";
    }
}
