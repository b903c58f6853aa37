package dev.rowcall.payload;

import java.math.BigDecimal;
import java.math.MathContext;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.util.JsonParserDelegate;

/** Where no type is declared, a decimal is read as a {@code Double} if that keeps its digits, and else as a {@code BigDecimal}. */
final class ExactNumbers extends JsonParserDelegate {
    /** No text this short, and with no exponent, has more digits than a double holds. */
    private static final int ALWAYS_EXACT = 16;

    ExactNumbers(JsonParser parser) {
        super(parser);
    }

    @Override
    public NumberTypeFP getNumberTypeFP() {
        return needsDecimal() ? NumberTypeFP.BIG_DECIMAL : super.getNumberTypeFP();
    }

    @Override
    public NumberType getNumberType() {
        return needsDecimal() ? NumberType.BIG_DECIMAL : super.getNumberType();
    }

    @Override
    public Number getNumberValue() {
        return needsDecimal() ? getDecimalValue() : super.getNumberValue();
    }

    @Override
    public Object getNumberValueDeferred() {
        return needsDecimal() ? getDecimalValue() : super.getNumberValueDeferred();
    }

    private boolean needsDecimal() {
        if (!hasToken(JsonToken.VALUE_NUMBER_FLOAT)) {
            return false;
        }
        String text = getString();
        if (text.length() <= ALWAYS_EXACT && text.indexOf('E') < 0 && text.indexOf('e') < 0) {
            return false;
        }
        double nearest = Double.parseDouble(text);
        if (Double.isInfinite(nearest)) {
            return true;
        }
        // Printers of doubles differ in how many digits they write, so either spelling counts.
        BigDecimal digits = new BigDecimal(text).stripTrailingZeros();
        return digits.compareTo(BigDecimal.valueOf(nearest)) != 0
                && digits.compareTo(new BigDecimal(nearest).round(new MathContext(Math.min(digits.precision(), 17))))
                        != 0;
    }
}
