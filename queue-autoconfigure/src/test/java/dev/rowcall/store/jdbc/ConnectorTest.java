package dev.rowcall.store.jdbc;

import static dev.rowcall.testsupport.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowcall.harness.Gate;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.datasource.DelegatingDataSource;

class ConnectorTest {
    @Test
    void aLoginThatHangsIsGivenUpAndItsLateConnectionIsClosed() throws SQLException {
        Gate server = new Gate();
        Connection late = DriverManager.getConnection("jdbc:h2:mem:");
        Connector connector = new Connector(
                new DelegatingDataSource() {
                    @Override
                    public Connection getConnection() {
                        server.passIgnoringInterrupts();
                        return late;
                    }
                },
                Duration.ofMillis(20));

        for (int attempt = 0; attempt < 20; attempt++) {
            assertThatThrownBy(connector::connect).isInstanceOf(SQLTimeoutException.class);
        }

        server.awaitArrivals(16);
        server.open();
        eventually(() -> assertThat(late.isClosed()).isTrue());
    }
}
