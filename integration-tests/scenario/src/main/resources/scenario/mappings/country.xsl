<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:template match="Country">
    <xsl:value-of select="document('countries.xml')/*/Country[@code = current()]"/>
  </xsl:template>
</xsl:stylesheet>
