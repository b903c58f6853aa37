package dev.rowcall.store.mysql;

import dev.rowcall.store.jdbc.Schema;
import java.util.Map;
import java.util.regex.Pattern;
import org.hibernate.boot.model.TypeContributions;
import org.hibernate.cfg.AvailableSettings;
import org.hibernate.dialect.DatabaseVersion;
import org.hibernate.dialect.MariaDBDialect;
import org.hibernate.dialect.MySQLDialect;
import org.hibernate.resource.jdbc.spi.StatementInspector;
import org.hibernate.service.ServiceRegistry;
import org.hibernate.type.SqlTypes;
import org.hibernate.type.descriptor.jdbc.TimestampUtcAsJdbcTimestampJdbcType;

/** Has Hibernate keep times in UTC, and the claim keep to its index. Any other way would sort, and lock every due row for that. */
final class HibernateSettings {

    private static final Pattern QUEUE_TABLE = Pattern.compile("from \\S.*?\\.\\w+ \\w+(?= where )");

    private HibernateSettings() {}

    /** The dialect is named, since a driver may report the other product. */
    static Map<String, Object> of(boolean mariaDb, Schema schema) {
        StatementInspector onItsIndex = claim -> QUEUE_TABLE
                .matcher(claim.replace(".status='READY'", ".ready_status='READY'"))
                .replaceFirst("$0 force index (" + (claim.contains(" in (") ? "primary" : "ready") + ")");
        return Map.of(
                AvailableSettings.DIALECT,
                mariaDb ? new MariaDb() : new MySql(),
                AvailableSettings.DEFAULT_CATALOG,
                schema.quoted(),
                AvailableSettings.STATEMENT_INSPECTOR,
                onItsIndex);
    }

    private static void keepTimesInUtc(TypeContributions types) {
        types.getTypeConfiguration()
                .getJdbcTypeRegistry()
                .addDescriptor(SqlTypes.TIMESTAMP_WITH_TIMEZONE, TimestampUtcAsJdbcTimestampJdbcType.INSTANCE);
    }

    private static final class MySql extends MySQLDialect {
        MySql() {
            super(DatabaseVersion.make(8, 4));
        }

        @Override
        public void contributeTypes(TypeContributions types, ServiceRegistry services) {
            super.contributeTypes(types, services);
            keepTimesInUtc(types);
        }
    }

    private static final class MariaDb extends MariaDBDialect {
        MariaDb() {
            super(DatabaseVersion.make(10, 11));
        }

        @Override
        public void contributeTypes(TypeContributions types, ServiceRegistry services) {
            super.contributeTypes(types, services);
            keepTimesInUtc(types);
        }
    }
}
