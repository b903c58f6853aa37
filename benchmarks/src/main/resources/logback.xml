<configuration>
    <!-- A node's standard output carries its replies. -->
    <appender name="errors" class="ch.qos.logback.core.ConsoleAppender">
        <target>System.err</target>
        <encoder>
            <pattern>%d{HH:mm:ss.SSS} %level %logger{30} %msg%n</pattern>
        </encoder>
    </appender>
    <root level="WARN">
        <appender-ref ref="errors"/>
    </root>
</configuration>
