<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:template match="/Sale">
    <ORDERS05>
      <IDOC BEGIN="1">
        <EDI_DC40 SEGMENT="1"><IDOCTYP>ORDERS05</IDOCTYP><MESTYP>ORDERS</MESTYP></EDI_DC40>
        <E1EDK01 SEGMENT="1"><BELNR><xsl:value-of select="concat(Plant, '-', Number)"/></BELNR></E1EDK01>
      </IDOC>
    </ORDERS05>
  </xsl:template>
</xsl:stylesheet>
