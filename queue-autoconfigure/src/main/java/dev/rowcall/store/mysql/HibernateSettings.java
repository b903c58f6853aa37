package dev.rowcall.store.mysql;

import dev.rowcall.store.jdbc.Placeholders;
import java.util.Map;
import org.hibernate.boot.model.TypeContributions;
import org.hibernate.cfg.AvailableSettings;
import org.hibernate.dialect.DatabaseVersion;
import org.hibernate.dialect.MariaDBDialect;
import org.hibernate.dialect.MySQLDialect;
import org.hibernate.service.ServiceRegistry;
import org.hibernate.type.SqlTypes;
import org.hibernate.type.descriptor.jdbc.TimestampUtcAsJdbcTimestampJdbcType;

/** Has Hibernate keep times in UTC. */
final class HibernateSettings {

    private HibernateSettings() {}

    /** The dialect is named, since a driver may report the other product. */
    static Map<String, Object> of(boolean mariaDb) {
        return Map.of(
                AvailableSettings.DIALECT,
                mariaDb ? new MariaDb() : new MySql(),
                AvailableSettings.DEFAULT_CATALOG,
                Placeholders.JPA_SCHEMA);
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
