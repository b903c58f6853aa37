package dev.rowcall.store.mysql;

import com.mysql.cj.conf.PropertyKey;
import com.mysql.cj.jdbc.JdbcConnection;
import java.sql.Connection;
import java.sql.SQLException;
import org.springframework.util.ClassUtils;

/** What only the driver knows of a connection. Each driver has a class of its own, since the application has one of them. */
final class Drivers {

    /** In the status that the server sends with each reply. */
    private static final int IN_TRANSACTION = 1;

    private static final boolean MARIADB =
            ClassUtils.isPresent("org.mariadb.jdbc.Connection", Drivers.class.getClassLoader());

    private Drivers() {}

    static boolean isInTransaction(Connection connection) throws SQLException {
        return ((isMariaDb(connection) ? MariaDb.status(connection) : MySql.status(connection)) & IN_TRANSACTION) != 0;
    }

    static boolean usesAffectedRows(Connection connection) throws SQLException {
        return isMariaDb(connection) ? MariaDb.usesAffectedRows(connection) : MySql.usesAffectedRows(connection);
    }

    private static boolean isMariaDb(Connection connection) throws SQLException {
        return MARIADB && connection.isWrapperFor(MariaDb.CONNECTION);
    }

    private static final class MariaDb {
        static final Class<org.mariadb.jdbc.Connection> CONNECTION = org.mariadb.jdbc.Connection.class;

        static int status(Connection connection) throws SQLException {
            return connection.unwrap(CONNECTION).getContext().getServerStatus();
        }

        static boolean usesAffectedRows(Connection connection) throws SQLException {
            return connection.unwrap(CONNECTION).getContext().getConf().useAffectedRows();
        }
    }

    private static final class MySql {
        static int status(Connection connection) throws SQLException {
            return connection
                    .unwrap(JdbcConnection.class)
                    .getSession()
                    .getServerSession()
                    .getStatusFlags();
        }

        static boolean usesAffectedRows(Connection connection) throws SQLException {
            return connection
                    .unwrap(JdbcConnection.class)
                    .getPropertySet()
                    .getBooleanProperty(PropertyKey.useAffectedRows)
                    .getValue();
        }
    }
}
