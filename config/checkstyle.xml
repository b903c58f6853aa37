<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
        "https://checkstyle.org/dtds/configuration_1_3.dtd">
<!-- Layout is Spotless's job. These rules are about what the code does and how large it grows. -->
<module name="Checker">
    <module name="FileLength">
        <property name="max" value="400"/>
    </module>
    <module name="TreeWalker">
        <module name="AvoidStarImport"/>
        <module name="ConstantName">
            <property name="format" value="^(log|[A-Z][A-Z0-9]*(_[A-Z0-9]+)*)$"/>
        </module>
        <module name="CyclomaticComplexity">
            <property name="max" value="14"/>
            <property name="switchBlockAsSingleDecisionPoint" value="true"/>
        </module>
        <module name="EmptyCatchBlock"/>
        <module name="EmptyStatement"/>
        <module name="EqualsHashCode"/>
        <module name="FallThrough"/>
        <module name="LocalVariableName"/>
        <module name="MemberName"/>
        <module name="MethodLength">
            <property name="max" value="60"/>
        </module>
        <module name="MethodName"/>
        <module name="ModifierOrder"/>
        <module name="MultipleVariableDeclarations"/>
        <module name="NeedBraces"/>
        <module name="NestedIfDepth">
            <property name="max" value="2"/>
        </module>
        <module name="OneTopLevelClass"/>
        <module name="ParameterNumber">
            <property name="max" value="8"/>
        </module>
        <module name="SimplifyBooleanExpression"/>
        <module name="SimplifyBooleanReturn"/>
        <module name="StringLiteralEquality"/>
        <module name="TodoComment">
            <property name="format" value="TODO|FIXME"/>
        </module>
        <module name="TypeName"/>
        <module name="UnusedImports"/>
        <module name="UnusedLocalVariable"/>
    </module>
</module>
