package dev.rowcall.harness;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import javax.sql.DataSource;
import org.aopalliance.intercept.MethodInterceptor;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.jdbc.datasource.DelegatingDataSource;

/** Give it to an {@link App}, and it notes each statement that is prepared on a connection of the pool. */
public final class Statements implements BeanPostProcessor {

    private final Queue<String> prepared = new ConcurrentLinkedQueue<>();

    public List<String> during(Runnable work) {
        prepared.clear();
        work.run();
        return List.copyOf(prepared);
    }

    @Override
    public Object postProcessAfterInitialization(Object bean, String name) {
        return !(bean instanceof DataSource pool)
                ? bean
                : new DelegatingDataSource(pool) {
                    @Override
                    public Connection getConnection() throws SQLException {
                        ProxyFactory proxy = new ProxyFactory(super.getConnection());
                        proxy.addAdvice((MethodInterceptor) call -> {
                            if (call.getMethod().getName().equals("prepareStatement")) {
                                prepared.add((String) call.getArguments()[0]);
                            }
                            return call.proceed();
                        });
                        return (Connection) proxy.getProxy();
                    }
                };
    }
}
